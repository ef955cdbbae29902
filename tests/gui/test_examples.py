"""File > Examples."""

from facesynth.teaching.examples import EXAMPLES


def test_an_example_opens_says_what_to_try_and_is_no_recent_file(newcomer):
    window, example = newcomer.window, EXAMPLES[3]
    *commands, _, _download = window.menus.examples.actions()
    assert [command.text() for command in commands] == [each.title for each in EXAMPLES]
    commands[3].trigger()
    newcomer.wait()
    assert len(window.state.model.views.photos.names) == 11
    assert [notice.text for notice in window.state.notices] == [example.hint]
    assert not window.documents.recent
