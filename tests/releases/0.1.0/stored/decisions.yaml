version: 1
rules:
  - id: one-http-client
    forbid_imports: [requests]
    except: [scripts/]
    why: We use httpx.
  - id: layers
    layers: [shop/web, shop/db]
    why: The database code runs without the web server.
