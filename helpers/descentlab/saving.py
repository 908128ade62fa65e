"""A Jupyter server extension that saves each lab as its still picture, and lets large uploads through.

A widget dies with its kernel, so a notebook that keeps the widget's view reopens to "Error displaying widget".
Only outputs that Descent Lab has marked are touched, and only in the file: the open page keeps its live labs.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MARK = "descentlab"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget view from each of our outputs, leaving the picture and the sentence beside it."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if MARK in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)


def _before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from tornado.ioloop import IOLoop

    # Tornado drops any message over 10 MB in silence, and lesson 16's upload button sends a file as one message.
    server.web_app.settings.setdefault("websocket_max_message_size", 600_000_000)
    # Wait until every extension has loaded, because some, such as jupytext, replace the contents manager.
    IOLoop.current().add_callback(lambda: server.contents_manager.register_pre_save_hook(_before_save))
