from tests.readers.making import outline, read, results


def test_only_the_content_that_a_reader_sees_is_kept():
    document = read(
        "a.html",
        """<html><head><title>Site</title><style>p {}</style>
        <meta property="article:published_time" content="2026-03-04T10:00:00Z"></head>
        <body><nav>Home</nav><h1>Pricing</h1><p>Prices <b>ro</b>se &amp;<!-- x -->
        demand<script>x()</script> <span style="display: none">never</span>fell.</p>
        <h2>Causes</h2><ul><li><p>Costs</p><li>Taxes<br>Duties</ul><pre>a\n  b</pre>
        <footer>Copyright</footer></body></html>Afterword.""",
    )
    assert document.text.split("\n\n") == [
        *("Pricing", "Prices rose & demand fell.", "Causes"),
        *("- Costs", "- Taxes\nDuties", "a\n  b", "Afterword."),
    ]
    assert outline(document) == [(1, "Pricing"), (2, "Causes")]
    assert (document.title, str(document.date), document.date_origin) == ("Pricing", "2026-03-04", "metadata")


def test_a_cell_that_spans_rows_keeps_the_others_under_their_labels():
    rows = "<tr><th>Region<th>Plan<th>Price<tr><td rowspan=2>North<td>Basic<td>10<tr><td>Plus<td>20"
    assert read("a.html", f"<table>{rows}</table>").text.split("\n") == [
        "Region: North; Plan: Basic; Price: 10",
        "Region: North; Plan: Plus; Price: 20",
    ]


def test_a_table_that_only_lays_out_the_page_is_read_as_prose():
    document = read("a.htm", "<table><tr><td><h1>News</h1><p>Prices rose.<td>Aside<tr><td>A<td>B</table>")
    assert document.text == "News\n\nPrices rose.\n\nAside\n\nA\n\nB"


def test_a_declared_encoding_is_used():
    assert read("a.html", '<meta charset="koi8-r"><p>Цены выросли'.encode("koi8-r")).text == "Цены выросли"


def test_deep_nesting_never_loses_text_silently():
    assert read("a.html", "<div>" * 900 + "Deep.").text == "Deep."
    (result,) = results("a.html", "<p>Top.</p>" + "<div>" * 9000 + "Deep.")
    assert "nested too deeply" in result.error if hasattr(result, "error") else "Deep." in result.text


def test_a_footnote_mark_does_not_change_a_number():
    markup = '<ol start="3"><li>Up 10<sup><a href="#n">1</a></sup><li>Down</ol>'
    assert read("a.html", markup).text == "3. Up 10¹\n\n4. Down"
