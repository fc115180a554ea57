# Shared by scripts/start and scripts/test, which set $root. Installs only what is missing.

venv="$root/.venv"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# install_package APT_NAME BREW_ARGUMENT...
install_package() {
    package=$1
    shift
    if have apt-get; then
        sudo=
        if [ "$(id -u)" != 0 ]; then
            have sudo || fail "$package is missing. As root, run: apt-get install $package"
            sudo=sudo
        fi
        say "$package is missing. Installing it with: ${sudo:+sudo }apt-get install $package"
        # One unreachable source fails the update, though the package may come from another.
        $sudo apt-get update -qq >&2 || true
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "$package" >&2
    elif have brew; then
        say "$package is missing. Installing it with: brew install $*"
        brew install "$@" >&2
    else
        fail "$package is missing. Install it with your package manager, then run this again."
    fi
}

need_redis() {
    have redis-server || install_package redis-server redis
}

need_chromium() {
    have chromium || have chromium-browser || install_package chromium --cask chromium
    # Only Debian packages this lighter build, which the tests prefer.
    if ! have chromium-headless-shell && apt-cache show chromium-headless-shell >/dev/null 2>&1; then
        install_package chromium-headless-shell
    fi
}

new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null; }

create_venv() {
    for python in "python$(cat "$root/.python-version")" python3 python3.15; do
        if new_enough "$python"; then
            if ! "$python" -c 'import ensurepip' 2>/dev/null; then
                version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
                install_package "python$version-venv" python
            fi
            say "Creating $venv"
            "$python" -m venv --clear "$venv"
            return
        fi
    done
    fail "Hearts needs Python 3.14 or later on the PATH. Install it, then run this again."
}

# need_packages [EXTRA]: a stamp spares pip the next time, unless the pins or the folder changed.
need_packages() {
    stamp="$venv/installed${1:+-$1}"
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    if ! new_enough "$venv/bin/python" || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        create_venv
    fi
    say "Installing Python packages into $venv"
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}" >&2)
    printf '%s\n' "$wanted" | tee "$stamp" >"$venv/installed"
}
