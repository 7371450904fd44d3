"""The site: the status page, and the routes that `docs/http.md` describes."""

from flask import Flask, render_template
from werkzeug.exceptions import HTTPException

from companion.rules import IllegalError, InvalidError
from companion.runtime.daemon import Daemon
from companion.store.history import History
from companion.store.journal import StorageError
from companion.store.settings import SettingsFile
from companion.web.access import Access
from companion.web.bodies import error_response, finish
from companion.web.page import page_facts
from companion.web.routes_access import access_routes
from companion.web.routes_board import board_routes
from companion.web.routes_choices import choices_routes
from companion.web.routes_game import game_routes
from companion.web.routes_history import history_routes
from companion.web.routes_picture import picture_routes
from companion.web.routes_scorebook import scorebook_routes
from companion.web.routes_seats import seat_routes


def create_app(daemon: Daemon, access: Access, settings: SettingsFile, history: History) -> Flask:
    app = Flask(__name__)
    # The order of the holes is the order in which a keyboard meets them.
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}
    app.before_request(access.guard)
    app.after_request(finish)
    for kind in (HTTPException, InvalidError, IllegalError, StorageError):
        app.register_error_handler(kind, error_response)
    for routes in (
        game_routes(daemon, settings),
        board_routes(daemon, settings),
        choices_routes(),
        picture_routes(daemon),
        history_routes(daemon, history),
        scorebook_routes(history),
        access_routes(access),
        seat_routes(daemon, access, settings),
    ):
        app.register_blueprint(routes, url_prefix="/api")

    @app.get("/")
    def status_page() -> str:
        return render_template("status.html", page=page_facts(daemon.table.visible.board, access.shown()))

    return app
