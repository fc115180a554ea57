import re
import subprocess
import sys
import zipfile

from benchmarks.visitor import Visitor
from tests.support.processes import Serve


def test_a_wheel_serves_its_own_pages_and_files_from_any_folder(tmp_path, pytestconfig):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    # The mark shows that it is the wheel that serves, and not this checkout.
    base = installed / "hearts/templates/base.html"
    base.write_text(base.read_text().replace("<title>", "<!-- from the wheel --><title>", 1))

    with Serve(tmp_path, env={"PYTHONPATH": str(installed)}) as serve:
        ann = Visitor("Ann")
        page = ann.request(f"{serve.url}/t/{ann.start_table(serve.url)}").text
        assert "from the wheel" in page
        files = set(re.findall(r'"(/assets/[^"]+\.(?:js|css))"', page))
        assert {ann.request(serve.url + file).status for file in files} == {200}
