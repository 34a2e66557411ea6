{# Excel stores each form control in four places. `placed` is a builder.controls.Placed. #}

{% import "drawing.xml" as drawing %}
{% set FONT_POINTS = {"Radio": 14, "GBox": 11} %}

{# 1. The control's own part, in xl/ctrlProps. #}
{% macro properties(placed) %}
  <formControlPr xmlns="{{ PREFIXES.x14 }}" objectType="{{ placed.control.kind }}"
  {%- if placed.control.kind == "Drop" %} dropLines="{{ placed.lines }}" dropStyle="combo" dx="16"{% endif %}
  {%- if placed.is_checked %} checked="Checked"{% endif %}
  {%- if placed.is_first_radio %} firstButton="1"{% endif %}
  {%- if placed.link %} fmlaLink="{{ placed.link }}"{% endif %}
  {%- if placed.control.kind == "Drop" %} fmlaRange="{{ placed.items }}" sel="{{ placed.picked }}" val="0"{% endif %}
  {%- if placed.control.kind == "Radio" %} lockText="1"{% endif %} noThreeD="1"/>
{% endmacro %}

{# 2. The worksheet's list of controls. Each comes with the relationship to its own part. #}
{% macro entries(controls) %}
  {% call needing_x14() %}
    <controls>
      {% for placed, relationship in controls %}
        {% call needing_x14() %}
          <control shapeId="{{ placed.shape_id }}" r:id="{{ relationship }}" name="{{ placed.control.name }}">
            <controlPr defaultSize="0"
            {%- if placed.control.kind != "Drop" %} autoFill="0"{% endif %}
            {%- if placed.control.kind != "GBox" %} autoLine="0"{% endif %} autoPict="0"
            {%- if placed.macro %} macro="{{ placed.macro }}"{% endif %}>
              <anchor moveWithCells="1">{{ drawing.corners(placed.anchor, prefix="") }}</anchor>
            </controlPr>
          </control>
        {% endcall %}
      {% endfor %}
    </controls>
  {% endcall %}
{% endmacro %}

{# A wrapper for what only Excel 2010 and later can read. #}
{% macro needing_x14() %}
  <mc:AlternateContent xmlns:mc="{{ PREFIXES.mc }}"><mc:Choice Requires="x14">{{ caller() }}</mc:Choice></mc:AlternateContent>
{% endmacro %}

{# 3. A hidden shape in the sheet's drawing. #}
{% macro placeholder(placed) %}
  {% set control, is_group = placed.control, placed.control.kind == "GBox" %}
  {% set name %}
    <xdr:cNvPr id="{{ placed.shape_id }}" name="{{ control.name }}" hidden="1">
      <a:extLst>
        <a:ext uri="{63B3BB69-23CF-44E3-9099-C40C66FF867C}"><a14:compatExt spid="_x0000_s{{ placed.shape_id }}"/></a:ext>
      </a:extLst>
    </xdr:cNvPr>
  {% endset %}
  <mc:AlternateContent xmlns:mc="{{ PREFIXES.mc }}">
    <mc:Choice xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main" Requires="a14">
      {% call drawing.anchored(placed.anchor, "oneCell") %}
        {% call drawing.sp(name) %}
          <xdr:spPr bwMode="auto">
            <a:xfrm>{{ drawing.extent() }}</a:xfrm>
            <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
            <a:noFill/>
            {% if is_group %}
              <a:ln w="9525"><a:miter lim="800000"/><a:headEnd/><a:tailEnd/></a:ln>
            {% else %}
              {{ drawing.NO_LINE }}
            {% endif %}
          </xdr:spPr>
          {% if control.caption %}
            {% set flow = {"wrap": "none", "anchor": "t"} if is_group else {} %}
            {{ drawing.text(control.caption, FONT_POINTS[control.kind], is_label=true, **flow) }}
          {% endif %}
        {% endcall %}
      {% endcall %}
    </mc:Choice>
    <mc:Fallback/>
  </mc:AlternateContent>
{% endmacro %}

{# 4. The VML drawing, from which Excel draws them. `block` is that of their shape ids. #}
{% macro vml(controls, block) %}
  <xml xmlns:v="{{ PREFIXES.v }}" xmlns:o="{{ PREFIXES.o }}" xmlns:x="{{ PREFIXES.x }}">
    <o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{{ block }}"/></o:shapelayout>
    <v:shapetype id="_x0000_t201" coordsize="21600,21600" o:spt="201" path="m,l,21600r21600,l21600,xe">
      <v:stroke joinstyle="miter"/>
      <v:path shadowok="f" o:extrusionok="f" strokeok="f" fillok="f" o:connecttype="rect"/>
      <o:lock v:ext="edit" shapetype="t"/>
    </v:shapetype>
    {% for placed in controls %}
      {% set control, kind = placed.control, placed.control.kind %}
      <v:shape id="{{ control.name }}" o:spid="_x0000_s{{ placed.shape_id }}" type="#_x0000_t201" style="position:absolute
      {%- for side in "margin-left", "margin-top", "width", "height" %}
        {{- ";%s:%gpt" % (side, placed.anchor.box[loop.index0] * POINTS_PER_PIXEL) }}
      {%- endfor %};z-index:{{ loop.index }}
      {%- if placed.hidden %};visibility:hidden{% endif %}
      {%- if control.caption %};mso-wrap-style:tight{% endif %}"
      {%- if kind != "Drop" %} filled="f"{% endif %}
      {%- if kind == "Radio" %} fillcolor="window [65]"{% endif %}
      {%- if kind != "GBox" %} stroked="f"{% endif %} strokecolor="windowText [64]" o:insetmode="auto">
        {% if kind == "Radio" %}<v:path shadowok="t" strokeok="t" fillok="t"/>{% endif %}
        <o:lock v:ext="edit" rotation="t"{% if kind == "Drop" %} text="t"{% endif %}/>
        {% if control.caption %}
          <v:textbox style="mso-direction-alt:auto" o:singleclick="f">
            <div style="text-align:left">
              <font face="{{ FONT }}" size="{{ 20 * FONT_POINTS[kind] }}" color="#{{ INK }}">{{ control.caption }}</font>
            </div>
          </v:textbox>
        {% endif %}
        <x:ClientData ObjectType="{{ kind }}"> {# In the order in which Excel writes them. #}
          <x:SizeWithCells/> {# Despite its name, this means: move with cells, but keep the size. #}
          <x:Anchor>{% for edge in placed.anchor %}{{ edge.number }}, {{ edge.offset }}{{ ", " if not loop.last else "" }}{% endfor %}</x:Anchor>
          {% if kind != "Drop" %}<x:AutoFill>False</x:AutoFill>{% endif %}
          {% if kind != "GBox" %}<x:AutoLine>False</x:AutoLine>{% endif %}
          {% if placed.macro %}<x:FmlaMacro>{{ placed.macro }}</x:FmlaMacro>{% endif %}
          {% if kind == "Radio" %}<x:TextVAlign>Center</x:TextVAlign>{% endif %}
          {% if placed.is_checked %}<x:Checked>1</x:Checked>{% endif %}
          {% if placed.link %}<x:FmlaLink>{{ placed.link }}</x:FmlaLink>{% endif %}
          {% if kind != "Drop" %}<x:NoThreeD/>{% endif %}
          {% if placed.is_first_radio %}<x:FirstButton/>{% endif %}
          {% if kind == "Drop" %}
            <x:Val>0</x:Val><x:Min>0</x:Min><x:Max>0</x:Max><x:Inc>1</x:Inc><x:Page>1</x:Page><x:Dx>16</x:Dx>
            <x:FmlaRange>{{ placed.items }}</x:FmlaRange>
            {% if placed.picked %}<x:Sel>{{ placed.picked }}</x:Sel>{% endif %}
            <x:NoThreeD2/><x:SelType>Single</x:SelType><x:LCT>Normal</x:LCT><x:DropStyle>Combo</x:DropStyle>
            <x:DropLines>{{ placed.lines }}</x:DropLines>
          {% endif %}
        </x:ClientData>
      </v:shape>
    {% endfor %}
  </xml>
{% endmacro %}
