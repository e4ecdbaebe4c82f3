"""Routes for a game that has its own world, and takes only the minds. They are all the author's."""

from fastapi import APIRouter, Depends

from aether.server.access import author
from aether.server.routes.hosted import intending, observing, setting_up, slots

router = APIRouter(tags=["hosted"], dependencies=[Depends(author)])
for _routes in (setting_up, observing, intending, slots):
    router.include_router(_routes.router)
