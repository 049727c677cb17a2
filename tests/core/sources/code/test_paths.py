import pytest

from becki_core.sources.code import is_code

CODE = """
    src/app.py web/App.TSX cmd/main.go Makefile deploy/Dockerfile.prod migrations/001_users.sql
    styles/_grid.scss templates/cart.njk pyproject.toml package.json tsconfig.build.json pom.xml
    .github/workflows/ci.yml scripts/release src/build/plan.rs src/data/loader.py auth/secrets.py
    tests/fixtures/server.py app/BUILD Café/menü.rb
"""
NOT_CODE = """
    README.md docs/Dockerfile.md LICENSE scripts/README logo.png Cargo.lock package-lock.json
    pnpm-lock.yaml go.sum .env .env.production deploy/server.key config/secrets.yml credentials.json
    users.json cities.csv tests/fixtures/orders.yaml db/dump.sql data/seed.sql a/__snapshots__/b.js
    static/app.min.js static/app.js.map static/main.bundle.js api/shop_pb2.py api/shop.pb.go
    vendor/left/pad.go web/node_modules/a/index.js third_party/zlib/inflate.c web/dist/index.js
    build/lib/app.py target/debug/build.rs
"""


@pytest.mark.parametrize("path", CODE.split())
def test_what_people_write_is_code(path):
    assert is_code(path)


@pytest.mark.parametrize("path", NOT_CODE.split())
def test_prose_data_keys_and_other_peoples_code_are_not(path):
    assert not is_code(path)
