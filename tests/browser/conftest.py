import pytest


@pytest.fixture
def new_page(new_page):
    """As elsewhere, but a script error or a breach of the security policy fails the test."""
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**how):
        page = new_page(**how)
        page.context.on("weberror", lambda error: faults.append(error.error.stack))
        page.context.on("console", note_breach)
        return page

    yield open_page
    assert faults == []
