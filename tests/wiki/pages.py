"""Small rendered pages, and what must hold of every parsed one."""


def desktop(content, settings=""):
    return (
        f'<html><head><script>RLCONF={{{settings}"wgPageName":"Foo","wgCurRevisionId":9,'
        '"wgRevisionId":7}</script></head><body><a href="/wiki/Main_Page">Main page</a>'
        f'<h1>Foo</h1><div id="mw-content-text">{content}<div class="printfooter">From</div></div>'
        '<a href="/wiki/Privacy">Privacy</a></body></html>'
    ).encode()


def parsoid(content):
    content = content.replace('<a href="/wiki/', '<a rel="mw:WikiLink" href="./')
    return (
        '<html about="//en.wikipedia.org/wiki/Special:Redirect/revision/7"><head>'
        '<link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/Foo"/></head>'
        f'<body><section data-mw-section-id="0">{content}</section></body></html>'
    ).encode()


def check_offsets(page):
    end = 0
    for link in page.links:
        assert link.start >= end
        assert link.anchor == link.anchor.strip() != ""
        assert page.text[link.start : link.end] == link.anchor
        end = link.end
    assert all(line == " ".join(line.split()) != "" for line in page.text.splitlines())
    assert not set(page.text) & set("\x01\x02\x03")
    assert all(link.start == -1 and link.anchor for link in page.other_links)
    assert len(set(page.other_links)) == len(page.other_links)
