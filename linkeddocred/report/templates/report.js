"use strict";
// The document browser. Whatever comes from a corpus or a wiki enters the page as text nodes.

const $ = (id) => document.getElementById(id);
const given = JSON.parse($("given").textContent);
const LISTED = 100;
const SHAPES = new Set(["svg", "g", "path", "circle", "text", "title", "marker"]);

function make(tag, attributes = {}, ...children) {
  const element = SHAPES.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const quiet = (...children) => make("p", { class: "quiet" }, children);
const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const percent = (share) => `${Math.round(share * 100)}%`;
const spaced = (resource) => resource.replaceAll("_", " ");
const outward = (href, text) => make("a", { href, target: "_blank", rel: "noreferrer" }, text);
const wikidata = (id, prefix = "") => outward(`https://www.wikidata.org/wiki/${prefix}${encodeURIComponent(id)}`, id);

function wiki(title) {
  if (!/^https?:\/\//i.test(given.site)) return spaced(title);
  const path = encodeURIComponent(title.replaceAll(" ", "_"));
  return outward(given.site + path, spaced(title));
}

// Reading the batches. Offsets count code points, as Python's do.

// Tokens come with a space between them. One that a reader does not expect becomes a character
// that keeps the offsets, and that `cut` leaves out.
const JOINED = "\u2060";
const UNEXPECTED_SPACE = / (?=[.,;:!?%)\]”’/-]+(?: |$)|['’]s?(?: |$)|n't )|(?<=(?:^| )[([“‘$£€/-]) /g;
const tidy = (text) => text.replace(UNEXPECTED_SPACE, JOINED).replace(/" ([^"]*) "/g, `"${JOINED}$1${JOINED}"`);
const sliceable = (text) => (/[\ud800-\udfff]/.test(text) ? Array.from(text) : text);

function cut(letters, start, end) {
  const piece = letters.slice(start, end);
  return (typeof piece === "string" ? piece : piece.join("")).replaceAll(JOINED, "");
}

const batches = Array.from(document.querySelectorAll("script[data-split]"), (element) => (
  { element, split: element.dataset.split, count: Number(element.dataset.count) }
));

async function unpack(batch) {
  const binary = atob(batch.element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function entitiesOf(doc) {
  const letters = sliceable(tidy(doc.text));
  return doc.entities.map(([type, mentions, reason, candidates, resource, id, confidence, evidence, isNew], index) => {
    const names = [...new Set(mentions.map(([start, end]) => cut(letters, start, end)))];
    const kind = reason ? "open" : !resource ? "literal" : given.kinds[evidence.rule] ?? "page";
    return { index, type, mentions, names, kind, reason, candidates, resource, id, confidence, evidence, isNew };
  });
}

// Case, accents and the spaces beside punctuation never count in a search.
const folded = (text) => spaced(text).normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase()
  .replace(/ (?=[!-/:-@[-`–-”])|(?<=[!-/:-@[-`–-”]) /g, "");
const allEvidence = (evidence) => [evidence, ...(evidence.merged ?? [])];

// Only what searching needs is kept; a document is unpacked again when it is opened.
function entriesOf(batch) {
  return (batch.entries ??= unpack(batch).then((docs) => docs.map((doc, position) => {
    const entities = entitiesOf(doc);
    const open = entities.filter((it) => it.reason);
    const linked = entities.filter((it) => it.resource);
    return {
      batch, position, index: doc.index, name: doc.title, open: open.length,
      tags: new Set([
        "", open.length ? "open" : "complete", doc.article ? "" : "no-article",
        ...open.map((it) => `open:${it.reason}`),
        ...linked.flatMap((it) => allEvidence(it.evidence)).map((it) => `rule:${it.rule}`),
      ]),
      title: folded(doc.title),
      text: folded(doc.text),
      entity: folded(entities.flatMap((it) => it.names).join("\n")),
      link: folded(linked.flatMap((it) => [it.resource, it.id ?? ""]).join("\n")),
    };
  })));
}

// Searching

let searches = 0;
let openings = 0;
let current = null;

async function search() {
  const own = ++searches;
  const query = folded($("query").value.trim().replace(/\s+/g, " "));
  const [field, tag, split] = ["field", "filter", "split"].map((id) => $(id).value);
  const fields = field === "all" ? ["title", "text", "entity", "link"] : [field];
  const wanted = batches.filter((batch) => !split || batch.split === split);
  const fits = (entry) => entry.tags.has(tag) && fields.some((name) => entry[name].includes(query));
  const found = [];
  let read = 0;
  // With nothing to look for, batches are unpacked only as the list grows.
  async function upTo(number) {
    while (read < wanted.length && found.length < number && own === searches) {
      found.push(...(await entriesOf(wanted[read++])).filter(fits));
    }
    return own === searches;
  }
  const isNarrowed = Boolean(query || tag);
  $("count").textContent = "Searching…";
  if (!(await upTo(isNarrowed ? Infinity : LISTED))) return;
  const rank = (entry) => (entry.title === query ? 0 : entry.title.includes(query) ? 1 : 2);
  if (query) found.sort((one, other) => rank(one) - rank(other));
  const total = isNarrowed ? found.length : wanted.reduce((sum, batch) => sum + batch.count, 0);

  async function list(from) {
    if (!(await upTo(from + LISTED))) return;
    const items = found.slice(from, from + LISTED).map(result);
    if (from + LISTED < total) {
      const more = make("button", { tabindex: -1 }, make("b", {}, "Show more"));
      more.onclick = () => { more.onclick = null; list(from + LISTED); };
      items.push(make("li", {}, more));
    }
    if (from) $("results").lastChild.replaceWith(...items);
    else $("results").replaceChildren(...items);
    if (items.length) rove(items[0].firstChild);
    if (from) items[0].firstChild.focus();
  }
  await list(0);
  $("results").scrollTop = 0;
  await open(found[0], $("results").querySelector("button"));
  if (own === searches) $("count").textContent = counted(total, "document");
}

function result(entry) {
  const state = !entry.tags.has("no-article") ? (entry.open ? `${entry.open} open` : "nothing open") : "no article";
  const button = make("button", { tabindex: -1 }, entry.name, make("small", {}, `${entry.batch.split} ${entry.index} · ${state}`));
  button.onclick = async () => {
    rove(button);
    await open(entry, button);
    $("document").focus({ preventScroll: true });
    const { top } = $("document").getBoundingClientRect();
    if (top < 0 || top > innerHeight - 200) $("document").scrollIntoView();
  };
  return make("li", {}, button);
}

// A list is one stop for Tab, and arrow keys move within it.
function rove(button) {
  for (const each of $("results").querySelectorAll("[tabindex='0']")) each.tabIndex = -1;
  button.tabIndex = 0;
}

async function open(entry, button) {
  const own = ++openings;
  const doc = entry && (await unpack(entry.batch))[entry.position];
  if (own !== openings) return;
  $("results").querySelector("[aria-current]")?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
  current = doc && entitiesOf(doc);
  $("document").replaceChildren(...(doc ? view(doc, entry.batch.split, current) : [quiet("No document matches.")]));
}

// One document

function view(doc, split, entities) {
  const marks = entities.flatMap(({ mentions, kind, index }) => mentions.map(([start, end]) => (
    [start, end, () => make("mark", { class: kind, "data-entity": index })]
  )));
  const key = [["page", "the page's editors"], ["elsewhere", "other pages' editors"], ["person", "answers"], ["open", "open"], ["literal", "literal"]];
  return [
    make("h3", {}, doc.title),
    quiet(`${split} ${doc.index} · `, doc.article ? ["from ", match(doc.article)] : "no article was accepted"),
    marked(tidy(doc.text), marks),
    make("p", { class: "key" }, key.map(([kind, label]) => make("mark", { class: kind }, label))),
    make("p", { id: "chosen", "aria-live": "polite" }, make("small", {}, "Choose an entity to see its evidence and relations.")),
    make("h4", {}, "Alignment with the article"),
    ...alignment(doc),
    make("h4", {}, counted(entities.length, "entity", "entities")),
    make("ul", { class: "entities" }, entities.map((entity) => make(
      "li", { class: entity.kind, "data-of": entity.index },
      make("button", { "data-entity": entity.index }, named(entity)), make("div", {}, outcome(entity)),
    ))),
    make("h4", {}, "Graph"),
    graph(doc.relations, entities),
  ];
}

function match([title, revision, via, similarity]) {
  return [wiki(title), `${revision ? `, revision ${revision}` : ""} (found by ${via}, similarity ${similarity.toFixed(2)})`];
}

// Marks are [start, end, element maker]. They may nest or cross: the shorter goes inside.
function marked(text, marks) {
  const letters = sliceable(text);
  const edges = [...new Set([0, letters.length, ...marks.flatMap(([start, end]) => [start, end])])];
  const waiting = marks.toSorted((one, other) => other[0] - one[0]);
  const paragraph = make("p", { class: "text", dir: "auto" });
  let over = [];
  edges.sort((one, other) => one - other).forEach((edge, at) => {
    while (waiting.at(-1)?.[0] === edge) over.push(waiting.pop());
    over = over.filter(([, end]) => end > edge).sort((one, other) => one[1] - one[0] - other[1] + other[0]);
    let piece = cut(letters, edge, edges[at + 1] ?? edge);
    for (const [, , maker] of over) {
      const wrapper = maker();
      wrapper.append(piece);
      piece = wrapper;
    }
    paragraph.append(piece);
  });
  return paragraph;
}

function alignment({ difference, rivals }) {
  if (!difference) {
    const refused = make("ul", {}, rivals.map((rival) => make("li", {}, match(rival))));
    return [quiet("There is no article to align with.", rivals.length && " These were compared, and not accepted:"), refused];
  }
  const [text, onlyDocument, onlyArticle, links] = difference;
  return [
    marked(tidy(text), [
      ...onlyDocument.map(([start, end]) => [start, end, () => make("del")]),
      ...onlyArticle.map(([start, end]) => [start, end, () => make("ins")]),
      ...links.map(([start, end, title]) => [start, end, () => make("u", { title })]),
    ]),
    make("p", { class: "key" }, make("del", {}, "only in the document"), make("ins", {}, "only in the article"), make("u", {}, "linked by an editor")),
  ];
}

const named = ({ names, type }) => [make("b", {}, names.join(" / ")), " ", make("small", {}, type)];

function outcome({ reason, candidates, resource, id, confidence, evidence, isNew }) {
  const why = (...children) => make("small", { class: "why" }, children);
  if (reason) {
    return [
      make("span", { class: "reason" }, `Open (${reason}): ${given.reasons[reason]}`),
      candidates.map(([title, rule, ...support]) => why(wiki(title), `? Proposed by ${rule}, not accepted: `, supported(...support))),
    ];
  }
  if (!resource) return make("small", {}, "A literal: its type gets no link.");
  return [
    isNew ? `Not in the wiki (${resource})` : wiki(resource), id && [" · ", wikidata(id)],
    make("small", {}, ` · confidence ${confidence}${evidence.verified === false ? " · unverified" : ""}`),
    allEvidence(evidence).map((each, at) => why(at && "Merged, by ", explained(each))),
  ];
}

function supported(anchor, score, pages, target) {
  const strength = pages ? `on ${counted(pages, "page")} (${percent(score)})` : `score ${score.toFixed(2)}`;
  return `“${cut(tidy(anchor))}”${target ? ` → ${target}` : ""}, ${strength}.`;
}

function explained({ rule, anchor, target, score, pages, annotators, carried_from: origins }) {
  return [
    `${rule}: ${given.rules[rule]}.`,
    anchor && [" ", supported(anchor, score, pages, target)],
    annotators && ` Answered by ${annotators.join(", ")}.`,
    origins && ` Carried from ${origins.join(", ")}.`,
  ];
}

// Entities in a column and relations as arcs, so that no two names ever overlap.
function graph(relations, entities) {
  if (!relations?.length) return quiet(relations ? "This document has no relations." : "The corpus gives no relations for this document.");
  const [ROW, AXIS, LONGEST] = [24, 140, 30];
  const related = new Set(relations.flatMap(([head, , tail]) => [head, tail]));
  const nodes = entities.filter(({ index }) => related.has(index));
  const heights = new Map(nodes.map(({ index }, row) => [index, (row + 0.5) * ROW]));
  const name = (index) => entities[index].names[0];
  const arcs = relations.map(([head, label, tail]) => {
    const [from, to] = [heights.get(head) - 2, heights.get(tail) + 2];
    const bulge = AXIS - 30 - (150 * Math.abs(from - to)) / (nodes.length * ROW);
    const d = `M${AXIS - 5},${from} C${bulge},${from} ${bulge},${to} ${AXIS - 7},${to}`;
    return make("path", { d, "marker-end": "url(#arrow)", "data-of": `${head} ${tail}` }, make("title", {}, label));
  });
  const dots = nodes.map(({ index, kind }) => {
    const letters = Array.from(name(index));
    return make(
      "g", { class: kind, "data-entity": index, transform: `translate(${AXIS},${heights.get(index)})` },
      make("circle", { r: 5 }),
      make("text", { x: 11, y: 4 }, cut(letters, 0, LONGEST), letters.length > LONGEST && "…"),
    );
  });
  const arrow = make(
    "marker", { id: "arrow", markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 8, refX: 7, refY: 4, orient: "auto" },
    make("path", { d: "M0,0 8,4 0,8z" }),
  );
  return make(
    "div", { class: "graph" },
    make("svg", { viewBox: `0 0 380 ${nodes.length * ROW}`, role: "img", "aria-label": "The relations that are listed next" }, arrow, arcs, dots),
    make("ul", { class: "triples" }, relations.map(([head, label, tail]) => make(
      "li", { "data-of": `${head} ${tail}` },
      name(head), " – ", /^P\d+$/.test(label) ? wikidata(label, "Property:") : make("i", {}, label), " → ", name(tail),
    ))),
  );
}

$("document").onclick = (event) => {
  const index = event.target.closest("[data-entity]")?.dataset.entity;
  if (index === undefined) return;
  for (const each of $("document").querySelectorAll("[data-entity], [data-of]")) {
    each.classList.toggle("chosen", (each.dataset.of ?? each.dataset.entity).split(" ").includes(index));
  }
  $("chosen").replaceChildren(make("span", {}, named(current[index]), " ", outcome(current[index])));
};

$("results").onkeydown = (event) => {
  const item = event.target.closest("li");
  const list = $("results");
  const next = { ArrowDown: item?.nextSibling, ArrowUp: item?.previousSibling, Home: list.firstChild, End: list.lastChild }[event.key];
  if (!next) return;
  event.preventDefault();
  rove(next.firstChild);
  next.firstChild.focus();
};

// Get ready while the reader types.
$("query").onfocus = async () => {
  for (const batch of batches) await entriesOf(batch);
};

$("query").onkeydown = (event) => {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  $("results").querySelector("[tabindex='0']")?.focus();
};

document.onkeydown = (event) => {
  if (event.key === "Escape" && $("document").contains(event.target)) {
    $("results").querySelector("[tabindex='0']")?.focus();
  } else if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    $("query").focus();
  }
};

for (const id of ["query", "field", "filter", "split"]) $(id).oninput = search;
search();
