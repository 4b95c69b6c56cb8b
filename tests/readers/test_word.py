import datetime as dt

import docx

from tests.readers.making import outline, page_texts, read, repacked, saved

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def with_body(xml, **parts):
    parts["document"] = f"<w:document {W}><w:body>{xml}</w:body></w:document>"
    return repacked(
        saved(docx.Document()), {f"word/{name}.xml": part.encode() for name, part in parts.items()}
    )


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_headings_lists_and_tables_are_read_in_order():
    file = docx.Document()
    file.add_heading("Pricing policy", 0)
    file.add_heading("Scope", 1)
    file.add_paragraph("First rule.", "List Number")
    file.add_paragraph("Second rule.", "List Number")
    file.add_heading("Rates", 2)
    table = file.add_table(2, 3)
    for cell, text in zip(table._cells, ("Plan", "Price", "Churn", "Basic", "10", "4%"), strict=True):
        cell.text = text
    document = read("a.DOCX", saved(file))
    assert document.text.split("\n\n")[2:] == [
        "1. First rule.",
        "2. Second rule.",
        "Rates",
        "Plan: Basic; Price: 10; Churn: 4%",
    ]
    assert outline(document) == [(1, "Scope"), (2, "Rates")]
    assert (document.title, document.pages) == ("Pricing policy", ())


def test_automatic_numbers_are_part_of_a_heading():
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, text in enumerate(("%1", "%1.%2"))
    )
    numbering = (
        f'<w:numbering {W}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>'
    )
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="Heading{depth + 1}"/><w:numPr><w:ilvl w:val="{depth}"/>'
        f'<w:numId w:val="1"/></w:numPr></w:pPr>{run(title)}</w:p>'
        for depth, title in ((0, "Scope"), (1, "Staff"), (0, "Rates"), (1, "Basic"))
    )
    document = read("a.docx", with_body(body, numbering=numbering))
    assert outline(document) == [(1, "1 Scope"), (2, "1.1 Staff"), (1, "2 Rates"), (2, "2.1 Basic")]


def test_tracked_changes_read_as_accepted_and_hidden_text_is_left_out():
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>secretly</w:t></w:r>"
    body = f"<w:p>{run('Prices ')}{hidden}<w:del>{run('fell')}</w:del><w:ins>{run('rose')}</w:ins></w:p>"
    assert read("a.docx", with_body(body)).text == "Prices rose"


def test_footnotes_and_text_boxes_follow_their_paragraph_once():
    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    drawing = f'<w:r xmlns:mc="urn:mc"><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>'
    body = f'<w:p>{run("Prices rose.")}{drawing}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
    notes = (
        f'<w:footnotes {W}><w:footnote w:id="2"><w:p>{run("Before tax.")}</w:p></w:footnote></w:footnotes>'
    )
    assert (
        read("a.docx", with_body(body, footnotes=notes)).text
        == "Prices rose.\n\nBoxed.\n\nFootnote: Before tax."
    )


def test_pages_fall_where_word_last_put_them():
    turn = "<w:r><w:lastRenderedPageBreak/></w:r>"
    typed = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
    document = read(
        "a.docx",
        with_body(f"<w:p>{run('Prices ')}{turn}{run('rose.')}</w:p>{typed}<w:p>{turn}{run('End.')}</w:p>"),
    )
    assert document.text == "Prices rose.\n\nEnd."
    assert page_texts(document) == ["Prices ", "rose.", "End."]


def test_bold_lines_are_headings_where_no_style_says_so():
    file = docx.Document()
    file.add_paragraph().add_run("Findings").bold = True
    file.add_paragraph("Prices rose")
    assert outline(read("a.docx", saved(file))) == [(1, "Findings")]


def test_the_date_of_a_blank_template_is_not_trusted():
    file = docx.Document()
    file.add_paragraph("Prices rose.")
    assert read("a.docx", saved(file)).date is None
    file.core_properties.modified = dt.datetime(2026, 3, 4, tzinfo=dt.UTC)
    document = read("a.docx", saved(file))
    assert (str(document.date), document.date_origin) == ("2026-03-04", "metadata")


def test_a_footnote_mark_does_not_change_a_number():
    file = docx.Document()
    file.add_paragraph("Up 10").add_run("1").font.superscript = True
    assert read("a.docx", saved(file)).text == "Up 10¹"
