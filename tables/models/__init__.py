"""What the site stores."""

from tables.models.careers import *  # noqa: F403
from tables.models.coaching import *  # noqa: F403
from tables.models.contests import *  # noqa: F403
from tables.models.groups import *  # noqa: F403
from tables.models.keys import *  # noqa: F403
from tables.models.lab import *  # noqa: F403
from tables.models.learning import *  # noqa: F403
from tables.models.limits import *  # noqa: F403
from tables.models.plans import *  # noqa: F403
from tables.models.players import *  # noqa: F403
from tables.models.records import *  # noqa: F403
from tables.models.sittings import *  # noqa: F403
from tables.models.tables import *  # noqa: F403
from tables.models.work import *  # noqa: F403
