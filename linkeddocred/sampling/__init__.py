"""Draw the samples that calibrations and audits judge, round by round."""
