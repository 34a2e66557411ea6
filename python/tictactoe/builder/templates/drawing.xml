{# What a sheet's drawing holds: the logo, the buttons, the win lines, and the frames of charts. #}

{% set EMU = 9525 %} {# A drawing is measured in English Metric Units. This many make a pixel. #}
{% set CLICK_BOARD = "[0]!ClickBoard" %}
{% set NO_LINE %}<a:ln><a:noFill/></a:ln>{% endset %}

{# The logo, on a square of 100: a preset shape, its one adjustment, its colour and its box. #}
{% set LOGO = [
  ("roundRect", {"adj": 18000}, INK, (0, 0, 100, 100)),
  ("roundRect", {"adj": 24000}, RED, (9, 9, 39, 39)),
  ("roundRect", {"adj": 24000}, WHITE, (52, 9, 39, 39)),
  ("roundRect", {"adj": 24000}, WHITE, (9, 52, 39, 39)),
  ("roundRect", {"adj": 24000}, GOLD, (52, 52, 39, 39)),
  ("mathMultiply", {"adj1": 15000}, WHITE, (9, 9, 39, 39)),
  ("donut", {"adj": 22000}, BLUE, (59, 16, 25, 25)),
  ("donut", {"adj": 22000}, BLUE, (16, 59, 25, 25)),
  ("mathMultiply", {"adj1": 15000}, INK, (52, 52, 39, 39)),
] %}

{# A shape of the layout. The VBA moves those that lie on the board, so they are saved hidden. #}
{% macro shape(id, shape, anchor, is_hidden) %}
  {% set is_on_board = shape.kind in ("banner", "mark", "falling", "rising") %}
  {% set about = shape.button.about if shape.button else "The game's logo" if shape.kind == "logo" else none %}
  {% set name %}
    <xdr:cNvPr{{ {"id": id, "name": shape.name, "descr": about, "hidden": 1 if is_hidden or is_on_board else none} | xmlattr }}/>
  {% endset %}
  {% call anchored(anchor, "absolute" if is_on_board else "oneCell") %}
    {% if shape.button %}
      {% set style = BUTTON_STYLES[shape.kind] %}
      {% call sp(name, "[0]!" ~ shape.button.macro) %}
        {# The radius of a corner is 16% of the button's height. #}
        {{ figure("roundRect", {"adj": 16000}, style.fill, anchor.box, outline(style.outline, 1)) }}
        {{ text(shape.caption, style.points, style.ink) }}
      {% endcall %}
    {% elif shape.kind == "logo" %}
      <xdr:grpSp>
        <xdr:nvGrpSpPr>{{ name }}<xdr:cNvGrpSpPr/></xdr:nvGrpSpPr>
        <xdr:grpSpPr>
          <a:xfrm>{{ extent(anchor.box) }}<a:chOff x="0" y="0"/><a:chExt cx="{{ 100 * EMU }}" cy="{{ 100 * EMU }}"/></a:xfrm>
        </xdr:grpSpPr>
        {% for piece in LOGO %}
          {% set own_name %}<xdr:cNvPr id="{{ id + loop.index }}" name="Logo {{ loop.index }}"/>{% endset %}
          {% call sp(own_name) %}{{ figure(*piece) }}{% endcall %}
        {% endfor %}
      </xdr:grpSp>
    {% elif shape.kind == "label" %}
      {% call sp(name) %}
        {{ figure("rect", {}, shape.style.fill, anchor.box) }}
        {{ text(shape.caption, 9, shape.style.ink, is_label=true) }}
      {% endcall %}
    {% elif shape.kind == "banner" %}
      {% call sp(name, CLICK_BOARD) %}
        {{ figure("roundRect", {}, GOLD, anchor.box, outline(INK, 3)) }}
        {{ text("Tic-Tac-Toe", 36) }}
      {% endcall %}
    {% elif shape.kind == "mark" %}
      {% call sp(name, CLICK_BOARD) %}
        {{ figure("rect", {}, shape.style.fill, anchor.box) }}
        {{ text("X", 72, shape.style.ink, font=MARK_FONT) }}
      {% endcall %}
    {% else %} {# A win line. #}
      <xdr:cxnSp macro="{{ CLICK_BOARD }}">
        <xdr:nvCxnSpPr>{{ name }}<xdr:cNvCxnSpPr/></xdr:nvCxnSpPr>
        <xdr:spPr>
          <a:xfrm{% if shape.kind == "rising" %} flipV="1"{% endif %}>{{ extent(anchor.box) }}</a:xfrm>
          <a:prstGeom prst="line"><a:avLst/></a:prstGeom>
          <a:ln w="76200" cap="rnd">{{ solid(GOLD) }}</a:ln>
        </xdr:spPr>
      </xdr:cxnSp>
    {% endif %}
  {% endcall %}
{% endmacro %}

{# This puts a chart on the sheet. The chart itself is a part of its own. #}
{% macro chart_frame(id, name, about, anchor, relationship) %}
  {% call anchored(anchor, "twoCell") %}
    <xdr:graphicFrame macro="">
      <xdr:nvGraphicFramePr>
        <xdr:cNvPr id="{{ id }}" name="{{ name }}" descr="{{ about }}"/><xdr:cNvGraphicFramePr/>
      </xdr:nvGraphicFramePr>
      <xdr:xfrm>{{ extent() }}</xdr:xfrm>
      <a:graphic>
        <a:graphicData uri="{{ PREFIXES.c }}"><c:chart r:id="{{ relationship }}"/></a:graphicData>
      </a:graphic>
    </xdr:graphicFrame>
  {% endcall %}
{% endmacro %}

{% macro anchored(anchor, edit_as) %}
  <xdr:twoCellAnchor editAs="{{ edit_as }}">{{ corners(anchor) }}{{ caller() }}<xdr:clientData/></xdr:twoCellAnchor>
{% endmacro %}

{% macro corners(anchor, prefix="xdr:") %}
  {% for tag, x, y in ("from", anchor.left, anchor.top), ("to", anchor.right, anchor.bottom) %}
    <{{ prefix }}{{ tag }}>
      <xdr:col>{{ x.number }}</xdr:col><xdr:colOff>{{ x.offset * EMU }}</xdr:colOff>
      <xdr:row>{{ y.number }}</xdr:row><xdr:rowOff>{{ y.offset * EMU }}</xdr:rowOff>
    </{{ prefix }}{{ tag }}>
  {% endfor %}
{% endmacro %}

{# An ordinary shape. #}
{% macro sp(name, macro="") %}
  <xdr:sp macro="{{ macro }}" textlink=""><xdr:nvSpPr>{{ name }}<xdr:cNvSpPr/></xdr:nvSpPr>{{ caller() }}</xdr:sp>
{% endmacro %}

{# The position, form and colours of one of Excel's preset shapes. #}
{% macro figure(preset, adjustments, colour, box, line=NO_LINE) %}
  <xdr:spPr>
    <a:xfrm>{{ extent(box) }}</a:xfrm>
    <a:prstGeom prst="{{ preset }}">
      <a:avLst>{% for name, value in adjustments.items() %}<a:gd name="{{ name }}" fmla="val {{ value }}"/>{% endfor %}</a:avLst>
    </a:prstGeom>
    {{ solid(colour) }}{{ line }}
  </xdr:spPr>
{% endmacro %}

{% macro text(words, points, ink=INK, is_label=false, font=FONT, wrap="square", anchor="ctr") %}
  <xdr:txBody>
    <a:bodyPr vertOverflow="clip" wrap="{{ wrap }}" anchor="{{ anchor }}" lIns="27432" tIns="18288" rIns="27432" bIns="18288" upright="1"/>
    <a:lstStyle/>
    <a:p>
      <a:pPr algn="{{ 'l' if is_label else 'ctr' }}" rtl="0"/>
      <a:r>
        <a:rPr lang="en-GB" sz="{{ 100 * points }}" b="{{ 0 if is_label else 1 }}">{{ solid(ink) }}<a:latin typeface="{{ font }}"/></a:rPr>
        <a:t>{{ words }}</a:t>
      </a:r>
    </a:p>
  </xdr:txBody>
{% endmacro %}

{% macro extent(box=(0, 0, 0, 0)) %}
  <a:off x="{{ box[0] * EMU }}" y="{{ box[1] * EMU }}"/><a:ext cx="{{ box[2] * EMU }}" cy="{{ box[3] * EMU }}"/>
{% endmacro %}

{% macro outline(colour, points) %}<a:ln w="{{ (12700 * points) | int }}">{{ solid(colour) }}</a:ln>{% endmacro %}

{% macro solid(colour) %}<a:solidFill><a:srgbClr val="{{ colour }}"/></a:solidFill>{% endmacro %}
