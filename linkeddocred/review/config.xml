<View className="ldr">
  <Style>
    .ldr { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: flex-start; }
    .ldr-reading { flex: 3 1 380px; min-width: 0; }
    .ldr-answers { flex: 2 1 360px; min-width: 0; }
    .ldr-asked, .ldr-linked, .ldr-help, .ldr small, .ldr-labels::before { opacity: 0.75; font-size: 13px; font-weight: 400; }
    .ldr-subject { font-size: 24px; line-height: 1.3; }
    .ldr-note { margin-top: 8px; padding: 6px 12px; font-size: 14px; border-left: 3px solid #f5a300; background: #f5a30022; }
    .ldr-note ul { margin: 0; padding-left: 18px; list-style: disc; }
    .ldr-text { margin: 14px 0 18px -8px; }
    .ldr-text .lsf-richtext__line { font-size: 17px; line-height: 27px; }
    .ldr-text .htx-highlight { font-weight: 600; box-shadow: 0 2px 0 currentColor; }
    .ldr-linked ul { margin: 2px 0 18px; padding: 0; list-style: none; columns: 2 220px; }
    .ldr-labels::before { content: "To change the type or split off a mention, click it and then a label. To move its boundaries, click a label and then select the words."; }
    .ldr-labels .lsf-label { font-size: 12px; }
    .ldr:has(.ldr-article, .ldr-name) .ldr-labels { display: none; }
    .ldr-answers label { position: relative; padding: 2px 0 2px 28px; }
    .ldr-answers .lsf-hint { position: absolute; top: 2px; left: 0; font-size: 13px; line-height: 22px; opacity: 0.75; }
    .ldr-answers small { display: block; margin-bottom: 4px; line-height: 1.35; }
    .ldr-same .lsf-choices { display: grid; grid-template-columns: repeat(auto-fill, minmax(210px, 1fr)); }
    .ldr-same label { font-size: 13px; font-weight: 400; }
    .ldr-same .lsf-choice:nth-child(n+26) label { padding-left: 56px; }
  </Style>
  <View className="ldr-reading">
    <HyperText name="heading" value="$heading" inline="true" clickableLinks="true" selectionEnabled="false"/>
    <View className="ldr-text">
      <Text name="text" value="$text"/>
    </View>
    <HyperText name="linked" value="$linked" inline="true" clickableLinks="true" selectionEnabled="false"/>
    <View className="ldr-labels">
      <Labels name="mentions" toName="text" showInline="true">
        <!-- types -->
        <Label value="Other entity" hotkey="shift+0" background="#8c8c8c"/>
      </Labels>
    </View>
  </View>
  <View className="ldr-answers">
    <Choices name="decision" toName="text" value="$options" choice="single-radio" required="true" requiredMessage="Choose an answer first."/>
    <View visibleWhen="choice-selected" whenTagName="decision" whenChoiceValue="another-page">
      <HyperText name="help" value="$help" inline="true" selectionEnabled="false"/>
      <TextArea name="page" toName="text" rows="1" maxSubmissions="1" editable="true" placeholder="Title, URL or Wikidata id" required="true" requiredMessage="Type the page's title, URL or Wikidata id."/>
    </View>
    <View className="ldr-same" visibleWhen="choice-selected" whenTagName="decision" whenChoiceValue="same-entity">
      <Choices name="same" toName="text" value="$entities" choice="single-radio" required="true" requiredMessage="Choose the other entity."/>
    </View>
  </View>
</View>
