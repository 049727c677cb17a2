import hashlib
import json
from dataclasses import asdict, replace
from datetime import UTC, datetime

import pytest
from pydantic_core import to_jsonable_python

from becki_core.model.errors import BeckiError
from becki_core.sources.code import read_code

SHOP = {
    "shop/cart.py": '''\
MAX_ITEMS = 40


class Cart:
    """What a customer is about to buy."""

    def add_item(self, item):
        if len(self.items) > MAX_ITEMS:
            raise Full(f"No more than {MAX_ITEMS}, as MAX_ITEMS says")
        self.items.append(item)

    def total(self):
        return sum(item.price for item in self.items)


class Invoice:
    def total(self):
        """The total of the cart, with the total tax on that total."""
        return self.cart.total() + self.tax


def apply_discount(cart, coupon):
    """Lower the price by a coupon's percentage."""
    return cart.total() * (1 - coupon.percent / 100)


def größe(parcel):
    return parcel.width * parcel.height
''',
    "web/session.ts": """\
/** Signs the user out once they have been idle for too long. */
export const expireSession = (session: Session) => {
  if (Date.now() - session.lastSeen > TIMEOUT) session.destroy();
};

export function validateAddress(address: Address) {
  return Boolean(address.street && address.postcode && address.country);
}
""",
    "lib/mailer.rb": "def send_receipt(order)\n  Mail.deliver(order.email)\nend\n",
    "lib/orders.rb": "send_receipt(first)\nsend_receipt(second)\n",
    "Stock.cs": "class Stock {\n  public static int CountLeft(Item item) { return 0; }\n}\n",
    "Shelf.cs": "if (CountLeft(a) > CountLeft(b))\n  return CountLeft(a);\n",
    "tests/test_cart.py": '''\
def test_apply_discount():
    """A coupon lowers the price by its percentage."""
    assert apply_discount(Cart(price=100), Coupon(percent=10)) == 90
''',
}


def send(person, files, project="shop"):
    sources = [
        replace(
            read_code(path, text.encode(), datetime.now(UTC)),
            digest=hashlib.sha1(text.encode()).hexdigest(),
        )
        for path, text in files.items()
    ]
    person.post("sources", project=project, sources=to_jsonable_python(list(map(asdict, sources))))


def find(person, query, **arguments):
    return person.call("code", query=query, **arguments)["results"]


@pytest.fixture(scope="module")
def dev(server):
    person = server.new_user()
    send(person, SHOP)
    person.settle()
    return person


def test_a_function_comes_with_its_path_and_lines(dev):
    reply = dev.call("code", query="apply_discount")
    row = reply["results"][0]
    assert (reply["status"], row["kind"], row["title"]) == ("found", "code", "apply_discount")
    assert row["source"]["ref"] == "shop/cart.py:22-24"
    assert row["content"].split("\n") == SHOP["shop/cart.py"].split("\n")[21:24]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("applyDiscount", "apply_discount"),
        ("expire_session", "expireSession"),
        ("where is the function `add_item()` defined?", "Cart.add_item"),
        ("Cart", "Cart"),
        ("Cart.total", "Cart.total"),
        ("Invoice::total", "Invoice.total"),
        ("discount", "apply_discount"),
        ("apply_disc", "apply_discount"),
        ("größe", "größe"),
        ("log people out after a period of inactivity", "expireSession"),
        ("lower the price with a coupon", "apply_discount"),
        ("test whether an address has a postcode", "validateAddress"),
        ("tests for apply_discount", "test_apply_discount"),
    ],
)
def test_it_is_found_by_its_name_or_by_what_it_does(dev, query, title):
    assert find(dev, query)[0]["title"] == title


@pytest.mark.parametrize(
    ("query", "ref"),
    [
        ("MAX_ITEMS", "shop/cart.py:1-1"),
        ("sendReceipt", "lib/mailer.rb:1-3"),
        ("CountLeft", "Stock.cs:1-3"),
    ],
)
def test_a_definition_in_a_window_comes_before_its_uses(dev, query, ref):
    assert find(dev, query)[0]["source"]["ref"] == ref


@pytest.mark.parametrize("query", ["how tall is Mount Everest", "rotateQuaternion", "_", "'; --"])
def test_an_unrelated_question_gives_nothing(dev, query):
    assert dev.call("code", query=query) == {"status": "nothing", "results": []}


def test_code_is_neither_memory_nor_anyone_elses(dev, bob):
    assert dev.ask("apply_discount") == []
    bob.remember("We keep apply_discount as it is.")
    assert find(bob, "apply_discount") == []


def test_the_callers_project_is_favoured_and_a_named_one_is_all(alice):
    for project in ("shop", "blog"):
        send(alice, {"main.py": "def start_server():\n    listen()\n"}, project)
    for own, other in (("shop", "blog"), ("blog", "shop")):
        caller = alice.with_headers(Becki_Project=own)
        assert [row["project"] for row in find(caller, "start_server")] == [own, other]
        assert [row["project"] for row in find(caller, "start_server", project=other)] == [other]
    with pytest.raises(BeckiError, match="nowhere"):
        find(alice, "start_server", project="nowhere")


def test_words_alone_answer_and_a_crowd_of_tests_hides_nothing(cold_server):
    person = cold_server.new_user()
    tests = "".join(f"def test_{n}():\n    coupon(price, percentage)\n" for n in range(150))
    send(person, SHOP | {"tests/test_many.py": tests})
    reply = person.call("code", query="coupon price percentage")
    assert reply["results"][0]["title"] == "apply_discount"
    assert "words alone" in reply["note"]
    assert find(person, "verify the address")[0]["title"] == "validateAddress"
    assert find(person, "how tall is the Eiffel tower") == []


def test_long_functions_show_their_signature_and_the_matching_lines_within_the_budget(alice):
    steps = "".join(f'    step("{n}", "of the nightly run")\n' for n in range(70))
    body = f"{steps}    refund(chargeback)\n{steps}"
    send(alice, {"a.py": "".join(f"def settle_{n}(day):\n{body}" for n in range(10))})
    reply = alice.call("code", query="refund a chargeback")
    assert len(json.dumps(reply, ensure_ascii=False)) <= 4 * 2_400
    assert len(reply["results"]) == 8
    for row in reply["results"]:
        lines = row["content"].split("\n")
        assert row["truncated"]
        assert lines[:2] == [f"def {row['title']}(day):", "…"]
        assert "    refund(chargeback)" in lines


def test_a_very_long_function_is_shown_from_its_start(alice):
    send(alice, {"a.py": "def migrate(db):\n" + "    db.run()\n" * 500 + "    migrate(db)\n" * 50})
    assert find(alice, "migrate")[0]["content"].startswith("def migrate(db):\n    db.run()\n")
