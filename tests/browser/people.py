"""What people do with their fingers."""

from playwright.sync_api import expect

from tests.processes import PASSWORD, manage

NAMES = ["Małgorzata Brzęczyszczykiewicz", "عبد الرحمن الخطيب", "Ala", "Sam"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def sign_up(new_page, server, slug):
    page = new_page(manage(server.data, "create_club", slug).stdout.strip(), phone=False)
    page.get_by_label("Your sign-in name").fill(slug)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create account and club")
    return page


def seat_everyone(organizer, new_page, names):
    """From the filled-in tournament form to round 1. Returns the players' phones in seat order."""
    organizer.get_by_label("Name", exact=True).fill("Thursday")
    organizer.get_by_label("Rounds").fill("1")
    press(organizer, "Create, and add players")
    organizer.locator("textarea").fill("\n".join(names))
    press(organizer, "Add players")
    press(organizer, "Next: choose the format")
    press(organizer, "Next: hand out links")
    organizer.get_by_text("Or a personal link for each player").click()
    press(organizer, "Make links and QR codes")
    expect(organizer.locator(".link-cards a")).to_have_count(4)
    phones = [sign_in(new_page, link) for link in organizer.locator(".link-cards a").all_inner_texts()]
    for step in ("Next: go to the desk", "Preview round 1", "Start round 1"):
        press(organizer, step)
    for phone in phones:
        press(phone, "Go to your table")
    return sorted(phones, key=lambda phone: phone.locator(".plate.k0").get_attribute("id"))


def sign_in(new_page, link):
    phone = new_page(link)
    press(phone, "Play on this device")
    phone.wait_for_url(lambda url: "/p/" not in url)
    return phone


def seq(page):
    return int(page.locator("#live").get_attribute("data-seq"))


def wait_for_seq(page, number):
    page.locator(f'#live[data-seq="{number}"]').wait_for()


def tap_a_move(phone):
    """The first legal one: a card takes two taps."""
    before = seq(phone)
    x, y, is_card, fits = phone.locator("#moves button:enabled").first.evaluate(
        """button => {
            const box = button.getBoundingClientRect(), page = document.documentElement;
            const fits = page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
            return [box.x + box.width / 2, box.y + box.height / 2, button.matches(".hand *"), fits];
        }"""
    )
    assert fits, "the table needs scrolling"
    for _ in range(2 if is_card else 1):
        phone.touchscreen.tap(x, y)
    phone.locator(f'#live:not([data-seq="{before}"])').wait_for()


def play_until(phones, selector):
    """Each mover learns of their turn only through the live update."""
    mover = phones[0]
    while not mover.locator(selector).count():
        shown = seq(mover)
        mover = phones[int(mover.locator(".plate.on-turn").get_attribute("id").removeprefix("seat-"))]
        wait_for_seq(mover, shown)
        tap_a_move(mover)


def number(text):
    return float(text.split()[0].replace("−", "-"))
