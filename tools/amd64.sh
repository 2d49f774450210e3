# Unpacks Debian's x86-64 packages, with what they need, into a folder. apt works on lists of its
# own, so the system gains no second architecture.
# Usage: unpack_amd64 FOLDER PACKAGE...
unpack_amd64() {
    local folder=$1 state=$1.apt package
    shift
    mkdir -p "$state"/{lists,archives}/partial "$folder"
    touch "$state/status"
    local apt=(apt-get -qq -o APT::Architecture=amd64 -o APT::Architectures=amd64
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
        -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "$@"
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder"
    done
}
