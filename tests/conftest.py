import gc
import shutil
import warnings

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tables.common.platforms import WINDOWS
from tables.languages import catalogues
from tests.sample import Sample
from tests.support.postgres import INITDB, Postgres
from tests.support.server import migrated_database

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--slow", action="store_true", help="run every test, and not a sample")


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs Unix's signals, file modes or shell")
    config.addinivalue_line("markers", "everyday: is always in the sample of a plain run")


def names_no_path(config):
    return config.args_source != pytest.Config.ArgsSource.ARGS


def pytest_collection(session):
    if names_no_path(session.config):
        session.config.pluginmanager.register(Sample())


def pytest_terminal_summary(terminalreporter, config):
    if names_no_path(config) and not config.getoption("slow"):
        terminalreporter.write_line("That was a sample. Name a folder, or add --slow for all.")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    # As in a server: what is loaded by now is never garbage, and scanning it is slow.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("Windows has no such signals, file modes or shell")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _only_its_own_warnings(request):
    """A test that fails on any warning must not get those of an earlier test's garbage."""
    if request.node.get_closest_marker("filterwarnings"):
        with warnings.catch_warnings(action="ignore"):
            gc.collect()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite each worker starts from a copy of one migrated file, which Django is to keep."""
    if connection.vendor == "sqlite":
        shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def postgres():
    if not INITDB:
        pytest.skip("PostgreSQL's server is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def _compiled_catalogues():
    catalogues.compile_all()  # As a server does, before anything is translated.


@pytest.fixture
def made_up_language(settings):
    """Adds the language of `tests.support.pseudo` to the site."""
    from tests.support import pseudo  # It needs the models to be loaded.

    settings.CATALOGUES = settings.CATALOGUES | {pseudo.CODE: [pseudo.install(settings.DATA_DIR)]}
    catalogues.compile_all.cache_clear()
    catalogues.compile_all()
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Ελληνικά")]
    return pseudo.CODE
