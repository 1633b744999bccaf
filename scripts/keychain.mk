# The keychain's test starts a Secret Service of its own. QtKeychain reaches it through libsecret.
.PHONY: keychain-packages

test: keychain-packages

keychain-packages:
	@! command -v apt-get >/dev/null || scripts/apt-install dbus-bin dbus-daemon gnome-keyring libsecret-1-0
