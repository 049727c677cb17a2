from sqlalchemy import text

from becki_server.database.transactions import Database, connect


def test_a_connection_that_died_in_the_pool_is_replaced_and_still_confined(server):
    engine = connect(server.database_url, pool_size=1)
    database = Database(engine)
    with database.service() as connection:
        backend = connection.scalar(text("select pg_backend_pid()"))
    server.sql("select pg_terminate_backend(:backend, 10000)", backend=backend)
    asked = "current_user, current_setting('becki.vault'), current_setting('transaction_isolation')"
    with database.vault(7, snapshot=True) as transaction:
        found = transaction.execute(text(f"select {asked}")).one()
    engine.dispose()
    assert tuple(found) == ("becki_memory", "7", "repeatable read")
