<View className="ldr">
  <Style>
    .ldr { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: flex-start; }
    .ldr-reading { flex: 3 1 380px; min-width: 0; }
    .ldr-answers { flex: 2 1 360px; min-width: 0; }
  </Style>
  <View className="ldr-reading">
    <HyperText name="heading" value="$heading" inline="true" clickableLinks="true" selectionEnabled="false"/>
    <View className="ldr-text">
      <Text name="text" value="$text"/>
    </View>
    <View className="ldr-labels">
      <Labels name="mentions" toName="text" showInline="true">
        <Label value="LOC" hotkey="shift+1" background="#f5a300"/>
        <Label value="MISC" hotkey="shift+2" background="#2f9e6e"/>
        <Label value="NUM" hotkey="shift+3" background="#3b82d6"/>
        <Label value="ORG" hotkey="shift+4" background="#d9548f"/>
        <Label value="PER" hotkey="shift+5" background="#8f62d9"/>
        <Label value="TIME" hotkey="shift+6" background="#14a3b1"/>
        <Label value="Other entity" hotkey="shift+0" background="#8c8c8c"/>
      </Labels>
    </View>
    <HyperText name="linked" value="$linked" inline="true" clickableLinks="true" selectionEnabled="false"/>
  </View>
  <View className="ldr-answers">
    <Choices name="decision" toName="text" value="$options" choice="single-radio" required="true" requiredMessage="Choose an answer first."/>
    <View className="ldr-more" visibleWhen="choice-selected" whenTagName="decision" whenChoiceValue="another-page">
      <TextArea name="page" toName="text" rows="1" maxSubmissions="1" editable="true" placeholder="Title, URL or Wikidata id" required="true" requiredMessage="Type the page's title, URL or Wikidata id."/>
    </View>
    <View className="ldr-more" visibleWhen="choice-selected" whenTagName="decision" whenChoiceValue="same-entity">
      <Choices name="same" toName="text" value="$entities" choice="single-radio" required="true" requiredMessage="Choose the other entity."/>
    </View>
  </View>
</View>
