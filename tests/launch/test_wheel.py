import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution, packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.visitor import Visitor
from tests.support.processes import Serve
from tests.support.sockets import Tab


def installed_by(requirements):
    wanted = [Requirement(text) for text in requirements or ()]
    names = {one.name for one in wanted if not one.marker or one.marker.evaluate({"extra": ""})}
    further = (installed_by(distribution(name).requires) for name in names)
    return set(map(canonicalize_name, names)).union(*further)


def hide_what_only_tests_install(root, folder):
    """Shadows each module that a player's environment would lack."""
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    absent = installed_by(project["optional-dependencies"]["test"])
    absent -= installed_by(project["dependencies"])
    for module, owners in packages_distributions().items():
        if module.isidentifier() and absent.issuperset(map(canonicalize_name, owners)):
            (folder / f"{module}.py").write_text(f"raise ModuleNotFoundError(name={module!r})")
    assert (folder / "pytest.py").exists()


def test_a_wheel_and_its_dependencies_alone_serve_a_game_from_any_folder(tmp_path, pytestconfig):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    hide_what_only_tests_install(pytestconfig.rootpath, installed)
    # The mark shows that it is the wheel that serves, and not this checkout.
    base = installed / "hearts/templates/base.html"
    base.write_text(base.read_text().replace("<title>", "<!-- from the wheel --><title>", 1))

    with Serve(tmp_path, env={"PYTHONPATH": str(installed)}) as serve:
        ann = Visitor("Ann")
        code = ann.start_table(serve.url)
        page = ann.request(f"{serve.url}/t/{code}").text
        assert "from the wheel" in page
        files = set(re.findall(r'"(/assets/[^"]+\.(?:js|css))"', page))
        assert {ann.request(serve.url + file).status for file in files} == {200}
        ann.start_game(serve.url, code)
        with Tab(ann, serve.url, code) as tab:
            tab.send(tab.until(lambda page: page.decision).form())
            tab.until(lambda page: page.phase == "play")
        assert "Traceback" not in serve.output()
        assert "bot failed" not in serve.output()
