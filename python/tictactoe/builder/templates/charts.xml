{# The charts, with the elements that Excel saves for such charts, in the same order.
   Every switch is written out, because Excel and LibreOffice take a missing one to be on. #}

{% from "drawing.xml" import NO_LINE, outline, solid %}
{% set TRANSPARENT %}<c:spPr><a:noFill/>{{ NO_LINE }}</c:spPr>{% endset %}
{% set THIN_LINE %}<c:spPr>{{ outline(RULE, 0.5) }}</c:spPr>{% endset %}
{% set NO_TICKS %}<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>{% endset %}
{% set SMALL_TEXT %}
  <c:txPr>
    <a:bodyPr rot="0" vert="horz"/><a:lstStyle/>
    <a:p>
      <a:pPr><a:defRPr sz="900">{{ solid(INK) }}<a:latin typeface="{{ FONT }}"/></a:defRPr></a:pPr>
      <a:endParaRPr lang="en-GB"/>
    </a:p>
  </c:txPr>
{% endset %}

{# Solid, hollow and striped columns can be told apart without their colours. #}
{% macro results(opponents, counts) %}
  {% call chart("barChart", is_share=false) %}
    <c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>
    {% for name, numbers in counts.items() %}
      <c:ser>
        <c:idx val="{{ loop.index0 }}"/><c:order val="{{ loop.index0 }}"/><c:tx><c:v>{{ name }}</c:v></c:tx>
        <c:spPr>
          {% if name == "Wins" %}
            {{ solid(GREEN) }}{{ outline(GREEN, 1) }}
          {% elif name == "Draws" %}
            {{ solid(WHITE) }}{{ outline(MUTED, 1) }}
          {% else %}
            <a:pattFill prst="wdUpDiag">
              <a:fgClr><a:srgbClr val="{{ RED }}"/></a:fgClr><a:bgClr><a:srgbClr val="{{ WHITE }}"/></a:bgClr>
            </a:pattFill>
            {{ outline(RED, 1) }}
          {% endif %}
        </c:spPr>
        <c:invertIfNegative val="0"/>
        <c:dLbls>
          <c:numFmt formatCode="0;;;" sourceLinked="0"/>{{ TRANSPARENT }}{{ SMALL_TEXT }}
          <c:dLblPos val="outEnd"/><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/>
          <c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
        </c:dLbls>
        {{ data(opponents, numbers) }}
      </c:ser>
    {% endfor %}
    <c:gapWidth val="70"/><c:overlap val="-10"/>
  {% endcall %}
{% endmacro %}

{% macro form(games, shares) %}
  {% call chart("lineChart", is_share=true) %}
    <c:grouping val="standard"/><c:varyColors val="0"/>
    <c:ser>
      <c:idx val="0"/><c:order val="0"/><c:tx><c:v>Share of the points</c:v></c:tx>
      <c:spPr>{{ outline(BLUE, 2) }}</c:spPr>
      <c:marker><c:symbol val="circle"/><c:size val="6"/><c:spPr>{{ solid(BLUE) }}{{ outline(BLUE, 1) }}</c:spPr></c:marker>
      {{ data(games, shares) }}
      <c:smooth val="0"/>
    </c:ser>
    <c:marker val="1"/>
  {% endcall %}
{% endmacro %}

{# A share has an axis from 0% to 100%. Counts have labels and a legend, and their axis is hidden. #}
{% macro chart(kind, is_share) %}
  <c:chartSpace xmlns:c="{{ PREFIXES.c }}" xmlns:a="{{ PREFIXES.a }}">
    <c:date1904 val="0"/><c:roundedCorners val="0"/>
    <c:chart>
      <c:autoTitleDeleted val="1"/>
      <c:plotArea>
        <c:layout/>
        <c:{{ kind }}>{{ caller() }}<c:axId val="1"/><c:axId val="2"/></c:{{ kind }}>
        <c:catAx>
          <c:axId val="1"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="b"/>
          <c:numFmt formatCode="General" sourceLinked="0"/>{{ NO_TICKS }}{{ THIN_LINE }}{{ SMALL_TEXT }}
          <c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/><c:lblAlgn val="ctr"/>
          <c:lblOffset val="100"/><c:tickLblSkip val="1"/><c:noMultiLvlLbl val="0"/>
        </c:catAx>
        <c:valAx>
          <c:axId val="2"/>
          <c:scaling><c:orientation val="minMax"/>{% if is_share %}<c:max val="1"/>{% endif %}<c:min val="0"/></c:scaling>
          <c:delete val="{{ 0 if is_share else 1 }}"/><c:axPos val="l"/>
          {% if is_share %}
            <c:majorGridlines>{{ THIN_LINE }}</c:majorGridlines><c:numFmt formatCode="0%" sourceLinked="0"/>
          {% endif %}
          {{ NO_TICKS }}{{ TRANSPARENT }}{{ SMALL_TEXT }}
          <c:crossAx val="1"/><c:crosses val="autoZero"/><c:crossBetween val="between"/>
          {% if is_share %}<c:majorUnit val="0.5"/>{% endif %}
        </c:valAx>
        {{ TRANSPARENT }}
      </c:plotArea>
      {% if not is_share %}<c:legend><c:legendPos val="t"/><c:overlay val="0"/>{{ SMALL_TEXT }}</c:legend>{% endif %}
      <c:plotVisOnly val="0"/><c:dispBlanksAs val="gap"/> {# So an empty cell does not count as 0. #}
    </c:chart>
    {{ TRANSPARENT }}
  </c:chartSpace>
{% endmacro %}

{# Both arguments are a builder.charts.Cells. #}
{% macro data(labels, numbers) %}
  <c:cat><c:strRef><c:f>{{ labels.reference }}</c:f><c:strCache>{{ points(labels) }}</c:strCache></c:strRef></c:cat>
  <c:val>
    <c:numRef>
      <c:f>{{ numbers.reference }}</c:f>
      <c:numCache><c:formatCode>General</c:formatCode>{{ points(numbers) }}</c:numCache>
    </c:numRef>
  </c:val>
{% endmacro %}

{% macro points(cells) %}
  <c:ptCount val="{{ cells.texts | length }}"/>
  {% for text in cells.texts %}
    {% if text %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ text }}</c:v></c:pt>{% endif %}
  {% endfor %}
{% endmacro %}
