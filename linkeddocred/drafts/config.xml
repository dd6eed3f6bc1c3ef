<View className="ldr">
  <Style>
    .ldr-title { font-size: 22px; font-weight: 600; line-height: 1.3; }
    .ldr-text { margin: 10px 0 8px; padding-left: 36px; counter-reset: sentence; }
    .ldr-text .lsf-richtext__line { font-size: 16px; line-height: 31px; counter-increment: sentence; }
    .ldr-text .lsf-richtext__line::before { content: "#" counter(sentence); display: inline-block; width: 42px; margin-left: -42px; font-size: 12px; opacity: 0.6; }
    .ldr-text .htx-highlight::after { white-space: nowrap; opacity: 0.7; }
    .ldr-text .htx-highlight area { display: inline; }
    .ldr-entities { position: sticky; bottom: 0; z-index: 101; max-height: 30vh; overflow: auto; padding: 6px 0 3px; background: var(--color-neutral-background, #fff); border-top: 1px solid #8884; }
    .ldr-entities .lsf-labels { display: flow-root; margin: 0; }
    .ldr-entities .lsf-label { float: left; height: 22px; margin: 0 4px 3px 0; padding: 0 6px; font-size: 12px; }
    .ldr-entities .lsf-label:has(.ldr-type) { clear: left; min-width: 100px; justify-content: space-between; }
    .ldr-entities .lsf-label__hotkey { font-size: 11px; }
    .ldr-entities .lsf-label:not(:has(.ldr-type)) .lsf-label__hotkey { display: none; }
    .ldr-entities small, .ldr-entities i, .ldr-caption, .ldr-help { opacity: 0.75; }
    .ldr-below { display: flex; flex-wrap: wrap; gap: 12px 24px; font-size: 13px; line-height: 19px; }
    .ldr-below td { padding: 0 14px 0 0; }
    .ldr-help { flex: 1 1 300px; }
    .ldr-help p { margin: 0 0 4px; }
    .relations-overlay [class*=relationItem] { opacity: 0.2 !important; }
    .relations-overlay [class*=relationItem] g { visibility: hidden; text-rendering: geometricPrecision; }
    .relations-overlay[class*=_highlighting] [class*=relationItem]:not([class*=_highlighted]) { opacity: 0 !important; }
    .relations-overlay [class*=_highlighted] { opacity: 1 !important; }
    .relations-overlay [class*=_highlighted] g { visibility: visible; transform: translate(60%, 22px); }
    [data-radix-popper-content-wrapper]:has([data-value="= same entity"]) { inset: auto 330px 8px 8px !important; min-width: 0 !important; transform: none !important; }
    [cmdk-list]:has([data-value="= same entity"]) { max-height: 46vh; padding: 6px; }
    [cmdk-list]:has([data-value="= same entity"]) [cmdk-group-items] { display: block; columns: 165px; column-gap: 4px; }
    [cmdk-list]:has([data-value="= same entity"]) [cmdk-item], [cmdk-list]:has([data-value="= same entity"]) [cmdk-item] div { min-height: 0; padding: 0; font-size: 12px; line-height: 18px; break-inside: avoid; }
  </Style>
  <HyperText name="heading" value="$heading" inline="true" selectionEnabled="false"/>
  <View className="ldr-text">
    <Text name="text" value="$text" showLabels="true"/>
  </View>
  <View className="ldr-entities">
    <Labels name="mentions" toName="text" value="$entities"/>
  </View>
  <HyperText name="below" value="$below" inline="true" selectionEnabled="false"/>
  <Relations choice="multiple">
    <!-- relations -->
  </Relations>
</View>
