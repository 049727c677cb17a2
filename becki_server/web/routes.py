"""Which page is where."""

from pathlib import Path

from fastapi import APIRouter
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from becki_core.model.errors import NotFoundError
from becki_core.model.text import clean_text
from becki_server.operations.call import Services
from becki_server.operations.keeping.members import JOIN_PATH
from becki_server.operations.recalling.why import WHY
from becki_server.web import account, consent, sign_in, vault
from becki_server.web.visit import Visit, go_to, page

STATIC_FILES = StaticFiles(directory=Path(__file__).parent / "static")


def web_router(services: Services) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    shown, posted, both = ["GET"], ["POST"], ["GET", "POST"]
    for path, methods, endpoint in (
        ("/", shown, page(services, lambda _: go_to("/account"))),
        ("/sign-in", both, page(services, sign_in.sign_in)),
        ("/sign-up", both, page(services, sign_in.sign_up)),
        ("/sign-out", posted, page(services, sign_in.sign_out)),
        ("/oauth/authorize", both, page(services, consent.consent, consent.learn_of_client)),
        ("/rows/{row_id}", shown, page(services, _row)),
        (JOIN_PATH, both, page(services, vault.join)),
        (vault.PATH, shown, page(services, vault.vault_page)),
        # What the address bar holds after a form was answered in place.
        ("/account/{action:path}", shown, page(services, lambda _: go_to("/account"))),
        ("/account", shown, page(services, account.account)),
        *(
            (f"/account/{name}", posted, page(services, view))
            for name, view in account.ACTIONS.items()
        ),
        *(
            (f"{vault.PATH}/{name}", posted, page(services, view))
            for name, view in vault.ACTIONS.items()
        ),
    ):
        router.add_api_route(path, endpoint, methods=methods)
    return router


def no_such_page(_: Visit) -> Response:
    raise NotFoundError("There is no page at this address.", "Check the link that you followed.")


def _row(visit: Visit) -> Response:
    """Where a citation in ChatGPT leads."""
    arguments = {"row_id": clean_text(visit.request.path_params["row_id"])}
    return visit.show("row", **WHY.run(visit.services, visit.caller(), arguments))
