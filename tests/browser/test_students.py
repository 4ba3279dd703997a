from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    choose,
    pick_table,
    press,
    says,
    settle,
    shared_link,
)


def answer(page, *texts):
    for at, text in enumerate(texts):
        page.locator(".dtviz-answers").get_by_role("textbox").nth(at).fill(text)
    press(page, "Check")


def test_the_courses_exercises_are_solved_by_typing(visit):
    page = visit("practice")
    answers = [
        ["45/98", "12/35", "0,4405"],
        ["0.94", "0.694", "0.911"],
        ["0.48", "4,5"],
        ["7.4", "17.2", "3"],
    ]
    for number, texts in enumerate(answers, 1):
        page.get_by_role("radio", name=f"{number} · ").click()
        expect(page.get_by_role("heading", name=f"Exercise {number}")).to_be_visible()
        if number < 3:
            choose(page, "Outlook")
        answer(page, *["99"] * len(texts))
        expect(page.get_by_text("Not yet.")).to_have_count(len(texts))
        answer(page, *texts)
        expect(page.get_by_text("All correct")).to_be_visible()


def test_a_usual_mistake_is_named_and_the_solution_leads_to_the_player(visit):
    page = visit("practice")
    answer(page, "", "0.32")
    expect(page.get_by_text("a plain mean of the branches")).to_be_visible()
    page = visit("practice?practice=new&exercise=regression&level=3&variant=9&source=made_up")
    split = (
        page.locator("legend", has_text="What is ΔR for the split")
        .inner_text()
        .removeprefix("What is ΔR for the split ")[:-1]
    )
    page.get_by_text("Worked solution").click()
    expect(page.get_by_text("Try first")).to_be_visible()
    answer(page, "99")
    says(
        visit(page.get_by_role("link", name="Watch this decision").get_attribute("href")), f"Split on {split}"
    )


def test_a_mark_goes_with_its_answer_and_answers_are_kept(visit):
    page = visit("practice?solution=solved")
    press(page, "Check")
    expect(page.get_by_text("Type an answer first.")).to_have_count(3)
    answer(page, "45.9%")
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    expect(page.locator(".dtviz-worked")).to_have_text("The solution opens once all your answers are right.")
    page.locator(".dtviz-answers").get_by_role("textbox").first.fill("0.7")
    expect(page.get_by_text("Right.", exact=True)).to_have_count(0)
    for name, kept in (("2 · Entropy", ""), ("1 · Gini", "0.7")):
        choose(page, name)
        expect(page.locator(".dtviz-answers").get_by_role("textbox").first).to_have_value(kept)
    expect(page.get_by_text("0 solved of 1 tried")).to_be_visible()


def split_on(page, feature):
    page.locator("[data-panel=ranking]").get_by_role("button", name=feature).click()
    press(page, "Make this split")
    says(page, f"You split on {feature}")


def test_the_play_tennis_tree_is_built_by_hand_shared_and_used(visit):
    page = visit("build?data=play_tennis")
    split_on(page, "Windy")
    says(page, "Of the 4 questions that the algorithm tries, 2 score higher. It takes Outlook")
    press(page, "Undo")
    says(page, "Your turn")
    for feature in ("Outlook", "Humidity", "Windy"):
        split_on(page, feature)
        says(page, "No question that is allowed scores higher")
    # Both presses come before Python can answer the first.
    for name, said in (("Undo", "You split on Outlook"), ("Redo", "You split on Windy")):
        page.get_by_role("button", name=name).evaluate("button => { button.click(); button.click(); }")
        says(page, said)
    expect(page.locator(PLAYER)).to_contain_text("No leaf is left to split")
    expect(page.locator(".dtviz-footnote").first).to_contain_text("100%")
    other = visit(shared_link(page))
    says(other, "You split on Windy")
    press(other, "Predict with it")
    expect(other.locator(".dtviz-tree-line")).to_contain_text("5 leaves")
    press(other, "Settings")
    expect(other.get_by_role("switch", name="My tree")).to_be_checked()


def test_a_dragged_threshold_and_a_regrouping_are_the_moves_made(visit):
    page = visit("build?data=study_pass")
    press(page, "Study Hours")
    page.get_by_role("slider", name="Threshold").press("Home")
    page.wait_for_url("**threshold=3*")
    page.reload()
    expect(page.locator("[data-panel=search]")).to_contain_text("gain 0.180")
    settle(page)
    press(page, "Make this split")
    says(page, "You split on Study Hours ≤ 3")
    press(page, "Let the algorithm finish")
    says(page, "3 leaves")
    pick_table(page, "Play Tennis")
    press(page, "Outlook")
    press(page, "Two groups")
    press(page, "Sunny", exact=True)
    expect(page.locator("[data-panel=search]")).to_contain_text("Overcast or Sunny")
    press(page, "Make this split")
    says(page, "You split on Outlook is Rainy")


def test_the_challenge_can_be_won(visit):
    page = visit("build?data=xor")
    press(page, "Challenge")
    says(page, "match the algorithm")
    press(page, "Try a table where greedy loses")
    says(page, "The greedy tree has 4 mistakes with 4 leaves")
    split_on(page, "Upstairs")
    split_on(page, "Downstairs")
    split_on(page, "Downstairs")
    expect(page.locator(PLAYER)).to_contain_text("greedy is not optimal")
