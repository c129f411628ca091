use super::{Aim, Found, Snapshot, Use};
use crate::judge::tests::markup;
use crate::{Location, NodeId, Rect, Scene, SceneChange};

const INVOICES: &str = "
    <nav><a href='/' key='home'>Invoices</a><a href='/help' key='help'>Help</a></nav>
    <main><h1>Invoices</h1><button key='new'>New invoice</button>
    <table><tr><th>Customer</th><th>Status</th><th>Actions</th></tr>
      <tr><td>Globex</td><td>Paid</td><td><button key='edit globex'>Edit</button>\
        <button key='trash globex'><svg class='lucide-trash-2'/></button></td></tr>
      <tr><td>Hooli</td><td>Open</td><td><button key='edit hooli'>Edit</button>\
        <button key='trash hooli'><svg class='lucide-trash-2'/></button></td></tr>
      <tr><td>Initech</td><td>Void</td><td></td></tr>
    </table></main>
    <footer><a href='/help' key='more help'>Help</a></footer>";

const FORM: &str = "
    <form><h2>Comments</h2>
      <input placeholder='Your name' key='name'/>
      <textarea placeholder='Share your thoughts' key='comment'></textarea>
      <div><label>Price ($)</label><input type='number' key='price'/></div>
      <div><input placeholder='Option 1' key='one'/><input placeholder='Option 2' key='two'/></div>
      <div><label>Terms</label><button role='combobox' type='button' key='terms'>Net 15</button></div>
      <div><span>Alerts</span><button role='switch' type='button' checked='no' key='alerts'></button></div>
      <button type='button' key='month'><svg class='lucide-chevron-right'/></button>
      <button type='submit' key='next'>Next</button>
    </form>";

fn snapshot(html: &str) -> Snapshot {
    let mut scene = Scene::default();
    scene.apply(&markup::parse(html).into_iter().map(SceneChange::Put).collect::<Vec<_>>());
    let location = Location { url: "http://localhost/".to_owned(), title: String::new() };
    Snapshot::new(scene, location, Rect::default())
}

fn key(page: &Snapshot, node: NodeId) -> Option<&str> {
    page.scene.get(node)?.element()?.attribute("key")
}

fn find(page: &Snapshot, purpose: Use, phrase: &str) -> Found {
    let value = matches!(purpose, Use::Fill | Use::Choose).then_some("Net 30");
    page.find(&Aim { value, ..Aim::at(phrase, purpose) })
}

/// Each phrase finds the element with its key, or `several` things, or `nothing`.
#[track_caller]
fn check(html: &str, purpose: Use, cases: &[(&str, &str)]) {
    let page = snapshot(html);
    let outcome = |phrase| match find(&page, purpose, phrase) {
        Found::It(node) | Found::Choice(node) => key(&page, node).unwrap_or("no key"),
        Found::Several(_) => "several",
        _ => "nothing",
    };
    let found = cases.iter().map(|(phrase, wanted)| (phrase, outcome(phrase), *wanted));
    let wrong: Vec<_> = found.filter(|(_, found, wanted)| found != wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_thing_is_found_by_its_name_its_icon_its_place_or_its_order() {
    let cases = [
        ("new invoice", "new"),
        ("the \"New invoice\" button", "new"),
        ("Help", "help"),
        ("Help in the footer", "more help"),
        ("Edit on the Hooli row", "edit hooli"),
        ("Globex's Edit button", "edit globex"),
        ("the second Edit button", "edit hooli"),
        ("the trash icon next to Globex", "trash globex"),
        ("delete Hooli", "trash hooli"),
    ];
    check(INVOICES, Use::Click, &cases);
}

#[test]
fn what_is_not_there_is_not_taken_for_its_neighbour() {
    let cases = [
        ("Edit", "several"),
        ("the trash icon", "several"),
        ("Edit on the Initech row", "nothing"),
        ("Edit on the Umbrella row", "nothing"),
        ("delete Initech", "nothing"),
        ("archive Hooli", "nothing"),
        ("the third Edit button", "nothing"),
        ("New customer", "nothing"),
    ];
    check(INVOICES, Use::Click, &cases);
}

#[test]
fn a_field_is_found_by_its_label_its_placeholder_or_its_sort() {
    let cases = [
        ("the name", "name"),
        ("the comment", "comment"),
        ("the product price", "price"),
        ("the second option", "two"),
        ("the Email field", "nothing"),
    ];
    check(FORM, Use::Fill, &cases);
    check(FORM, Use::Choose, &[("the Terms dropdown", "terms")]);
    check(FORM, Use::Toggle, &[("Alerts", "alerts"), ("Newsletter", "nothing")]);
}

#[test]
fn shown_words_come_before_what_an_icon_may_be_called() {
    check(FORM, Use::Click, &[("Next", "next"), ("the right arrow", "month")]);
}

#[test]
fn a_dialog_comes_before_the_page_and_a_toast_is_no_button() {
    let page = "<button key='page'>Save</button>
        <div role='dialog' floating><h2>Edit</h2><button key='dialog'>Save</button>\
          <button label='Close' key='x'><svg class='lucide-x'/></button></div>
        <ol floating><li role='status' data-sonner-toast='true'>Coupon applied!</li></ol>";
    check(
        page,
        Use::Click,
        &[
            ("Save", "dialog"),
            ("confirm", "dialog"),
            ("the X", "x"),
            ("remove", "nothing"),
            ("apply the coupon", "nothing"),
        ],
    );
}

#[test]
fn every_control_has_a_phrase_that_finds_it() {
    for page in [INVOICES, FORM].map(snapshot) {
        let keyed =
            page.scene.walk().map(|(node, _)| node.id).filter(|it| key(&page, *it).is_some());
        for node in keyed {
            let phrase = page.phrase(node, Use::Click).unwrap();
            assert_eq!(find(&page, Use::Click, &phrase), Found::It(node), "{phrase}");
        }
    }
}

#[test]
fn a_neighbour_that_shares_a_word_is_not_taken() {
    let page = "<header><a href='/' key='logo'>Thread Hive</a><button key='out'>\
          <svg class='lucide-log-out'/></button></header>
        <aside><div><h2>Folders</h2><button key='folder'><svg class='lucide-folder-plus'/></button></div>
          <section><h2>Tags</h2><button key='tag'><svg class='lucide-plus'/></button></section></aside>
        <main><button key='add' aria-haspopup='dialog'>Add Expense</button>
          <button key='filters'>Filters</button>
          <ul><li><a href='/t/1' key='thread'>Gardening tips</a><p><a href='/user/ada' key='ada'>Ada</a></p></li>
            <li><a href='/t/2'>Night trains</a><p><a href='/user/bo'>Bo</a></p></li></ul>
          <p>Reviews and comparisons since 1999</p></main>";
    let cases = [
        ("the add-folder icon", "folder"),
        ("the add icon next to Tags", "tag"),
        ("the plus icon next to Folders", "folder"),
        ("expand the expense filters", "filters"),
        ("the currency dropdown", "nothing"),
        ("the thread about gardening", "thread"),
        ("the author's name on \"Gardening tips\"", "ada"),
        ("the comparison", "nothing"),
    ];
    check(page, Use::Click, &cases);
}

#[test]
fn a_value_goes_to_the_control_that_is_named_and_not_to_one_near_it() {
    let page =
        "<label>Your Name *<input key='yours'/></label><label>Name *<input key='name'/></label>
        <div><div><input placeholder='Search' key='search'/></div>
          <div><p>Terms</p><button>Net 15</button><button key='chip'>Net 30</button></div></div>";
    check(page, Use::Fill, &[("Your Name", "yours"), ("Name", "name"), ("the terms", "chip")]);
    let page = "<div><span>Filter by:</span><input type='date' key='date'/>
        <button>Net 15</button><button key='chip'>Net 30</button></div>";
    check(page, Use::Choose, &[("the filter", "chip")]);
}

#[test]
fn that_row_is_the_last_one_used_though_its_button_has_gone() {
    let page = snapshot(INVOICES);
    let Found::It(edit) = find(&page, Use::Click, "Edit on the Hooli row") else { panic!() };
    let aim = Aim { last_item: page.item(edit), ..Aim::at("the trash on that row", Use::Click) };
    assert_eq!(page.find(&aim), find(&page, Use::Click, "delete Hooli"));
}

#[test]
fn an_item_stands_for_its_only_switch_and_a_figure_is_a_count() {
    let item = |name: &str, count: u8| {
        format!(
            "<li><h3>{name}</h3><button key='{name} count'>{count}</button><div><span>Power</span>\
             <button role='switch' checked='no' key='{name}'></button></div></li>"
        )
    };
    let page = format!("<ul>{}{}</ul>", item("Lamp", 2), item("Fan", 0));
    check(&page, Use::Toggle, &[("the Lamp", "Lamp"), ("Power", "several")]);
    check(&page, Use::Click, &[("the timer count of Fan", "Fan count")]);
}

#[test]
fn a_field_in_a_table_is_called_by_its_column() {
    let page = "<table><tr><th>Model</th><th>Speed</th><th>Price</th></tr>
        <tr><td>Alpha</td><td><input key='alpha speed'/></td><td><input key='alpha price'/></td></tr>
        <tr><td>Beta</td><td><input key='beta speed'/></td><td><input key='beta price'/></td></tr></table>";
    let cases =
        [("Price in the Beta row", "beta price"), ("the Speed score for Alpha", "alpha speed")];
    check(page, Use::Fill, &cases);
}

#[test]
fn an_item_is_ticked_by_the_button_that_is_drawn_as_a_box() {
    let item = |name: &str| {
        format!(
            "<li><button key='{name}'><svg class='lucide-check'/></button><h3>{name}</h3><p>Low</p>\
             <button><svg class='lucide-trash'/></button></li>"
        )
    };
    let page = format!("<ul>{}{}</ul>", item("Taxes"), item("Desk"));
    check(&page, Use::Toggle, &[("Desk", "Desk")]);
    check(&page, Use::Click, &[("mark Desk as done", "Desk"), ("mark Desk as spam", "nothing")]);
}
