# Everything but `install` uses the dev profile, so that nothing is compiled twice.
LOOP := $(or $(CARGO_TARGET_DIR),target)/debug/loop

.PHONY: demo quick test lint install
.NOTPARALLEL:

# Installs what is missing, then shows a broken checkout being caught, repaired and proved.
demo:
	scripts/setup.sh
	cargo build --locked -p loop-cli
	$(LOOP) setup
	$(LOOP) demo

# The tests of the crates that do no I/O. Cargo picks features by the packages that are selected, so to
# share the build of `test` this selects them all, and its runner starts only the tests of these.
PURE := loop-formula|loop-english|loop-eval|loop-diff
quick:
	cargo test --locked --workspace --tests --no-fail-fast --quiet --config \
		'target."cfg(all())".runner = ["sh", "-c", "case $$CARGO_PKG_NAME in $(PURE)) exec \"$$@\"; esac", "sh"]'

test: lint
	cargo build --locked --workspace --all-targets
	$(LOOP) setup
	scripts/test-models.sh
	scripts/test-rust.sh
	scripts/test-python.sh

lint:
	scripts/setup.sh --dev
	scripts/lint.sh

# Puts an optimised `loop` in Cargo's bin folder.
install:
	scripts/setup.sh
	cargo install --locked --path loop-cli
	"$${CARGO_INSTALL_ROOT:-$${CARGO_HOME:-$$HOME/.cargo}}/bin/loop" setup
