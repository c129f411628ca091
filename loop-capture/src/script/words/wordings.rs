//! The ways to say a step. The first row that fits a whole line is what it means.
//!
//! A row is a pattern, and the step that it stands for. In a pattern, `a|b` is either word, `_`
//! joins the words of one choice, `?` follows what may be left out, and `@name` is a choice from
//! [`CLASSES`]. `{slot}` takes as few words as it can, of a sort that `slots.rs` tells by its name,
//! and gives the step its field. The step is an action, then further fields after each `;`.

pub(super) const CLASSES: &[(&str, &str)] = &[
    ("click", "click|tap|press|hit|push|left-click|activate"),
    (
        "enter",
        "enter|type_in|type|write|input|put_in|put|fill_in|fill_out|fill|paste|repeat|re-enter|reenter|retype|re-type|provide|key_in|insert|supply",
    ),
    ("pick", "select|choose|pick|go_with|go_for|opt_for"),
    (
        "set",
        "set|change|update|edit|lower|raise|increase|decrease|reduce|adjust|modify|correct|bump|rename|narrow|limit|restrict|extend|shorten|reset|configure|put|bring",
    ),
    ("move", "drag_and_drop|drag|move|slide|drop|pull"),
    ("go", "go|navigate|switch|head|browse|return|jump|proceed|continue|move|change"),
    (
        "page",
        "the_page|page|the_browser|the_browser_page|the_app|the_tab|the_window|the_browser_tab",
    ),
    (
        "expect",
        "expect|expected|expected_result|verify|assert|ensure|make_sure|check_that|confirm_that|observe|see_that",
    ),
    ("end", "the_bottom|the_end|bottom|the_bottom_of_the_page|the_end_of_the_page"),
    ("means", "via|using|with|through|from"),
    (
        "by",
        "by_clicking_on|by_clicking|by_pressing|by_hitting|by_selecting|by_choosing|by_picking|by_tapping|by_toggling|by_ticking",
    ),
    ("search", "search|look_up|look|find|query"),
    // What a button is labelled with, so that the whole line names it: "delete the Stripe card".
    (
        "deed",
        "accept|add|apply|approve|archive|assign|book|bookmark|buy|cancel|checkout|check_out|clear|close|collapse|complete|confirm|continue|copy|create|decline|decrease|decrement|delete|discard|dismiss|download|duplicate|edit|exit|expand|export|favorite|favourite|finish|flip|follow|generate|hide|import|increase|increment|join|like|load|log|login|logout|mark|pause|pay|pin|place|play|post|preview|proceed|publish|refresh|register|reject|remove|rename|reply|reserve|reset|restart|restore|resume|retry|reveal|run|save|send|share|show|shuffle|sign|skip|star|start|stop|submit|subscribe|swap|undo|redo|unfavorite|unfollow|unlike|unpin|update|upload|upvote|downvote|view|vote|acknowledge|activate|advance|allow|analyze|analyse|answer|ask|attend|ban|begin|block|borrow|browse|build|calculate|call|claim|clone|comment|compare|compose|connect|contact|convert|deactivate|deny|deploy|disconnect|dislike|donate|draft|end|enroll|enrol|escalate|explore|feature|finalize|flag|fork|forward|get|grade|grant|heart|inspect|install|invite|issue|launch|leave|link|lock|make|manage|merge|message|mute|order|pass|print|process|promote|purchase|quit|rate|react|read|record|redeem|refund|regenerate|release|renew|reopen|reorder|report|request|reschedule|resend|resolve|retake|return|reverse|review|revoke|roll|rsvp|schedule|see|sell|ship|snooze|split|suspend|sync|take|test|track|transfer|trash|try|unarchive|unassign|unblock|unbookmark|unheart|unhide|unlink|unlock|unmark|unmute|unpublish|unsave|unstar|unsubscribe|validate|watch|withdraw|zoom",
    ),
];

pub(super) const WORDINGS: &[(&str, &str)] = &[
    // Addresses and history.
    ("@go back? directly? to the_address|the_url|the_URL {text}", "goto; url={text}"),
    ("@go back? directly? to the? {url} page|route?", "goto"),
    ("goto|open|visit|load the? url|URL|address|page? {url} page|route? directly?", "goto"),
    ("reload|refresh|hard-refresh @page?", "reload"),
    ("press|hit F5", "reload"),
    ("go|navigate? back in_the_browser|one_page|a_page|to_the_previous_page?", "back"),
    ("go|navigate? forward in_the_browser|one_page|a_page?", "forward"),
    (
        "@click|use|go_back_with|go_back_using the? browser|browser's|browser’s back|Back button?",
        "back",
    ),
    ("@click|use the? browser|browser's|browser’s forward|Forward button?", "forward"),
    // Conditions.
    ("mock|stub|intercept {mock}", "mock"),
    ("accept all? browser|native dialogs", "dialog; accept=true"),
    ("dismiss|cancel all? browser|native dialogs", "dialog; accept=false"),
    ("answer all? browser|native? prompts with {text}", "dialog; accept=true"),
    // Waiting and looking.
    ("@expect that|:? {criteria}", "expect"),
    ("wait|pause|sleep for? about|another? {seconds} {why}?", "wait"),
    ("wait|pause for? a_moment|a_bit|a_little|briefly|a_while {why}?", "wait"),
    ("wait", "wait"),
    ("wait for {named} to_appear", "wait_for"),
    (
        "wait for|until {shown} to_appear|to_show|to_show_up|to_be_visible|appears|shows|is_visible|is_shown?",
        "wait_for",
    ),
    (
        "wait until {_} loads|load|loaded|settles|finishes|finished|loading|ready|done|completes|opens",
        "wait_for",
    ),
    ("wait until {criteria}", "expect"),
    ("wait for {_}", "wait_for"),
    (
        "leave|keep {_} empty|blank|unchanged|as_is|as_it_is|untouched|unchecked|unticked|unselected|selected",
        "wait; seconds=0",
    ),
    ("leave|keep {_} at|as|on its|the|their default|defaults {_}?", "wait; seconds=0"),
    // Keys.
    ("press|hit|tap|push|use {key} {why}?", "press"),
    ("press|hit|tap|push {key} in|on|inside {target}", "press"),
    ("press|hit the_key {quoted} in {target}", "press; key={quoted}"),
    ("press|hit the_key {quoted}", "press; key={quoted}"),
    ("focus on? {target} and|,|and_then press|hit {key} {why}?", "press"),
    ("focus on? {target}", "type; text="),
    ("hold|hold_down|press_and_hold {key} down? for {seconds}", "hold"),
    ("hold the_key {quoted} for {seconds}", "hold; key={quoted}"),
    ("submit|confirm|send|close|save {_}? by_pressing|by_hitting|with|using {key}", "press"),
    ("{verb} {_}? by_pressing|by_hitting {key}", "press"),
    // Files.
    ("upload|attach|import {path} to|into|in|with|via|using|through|as|for {target}", "upload"),
    ("upload|attach|import {path}", "upload; selector=input[type=file]"),
    // The pointer.
    ("double-click|double_click|doubleclick|dblclick|double-tap on? {target}", "dblclick"),
    ("right-click|right_click|rightclick on? {target}", "rightclick"),
    (
        "hover|mouse|mouseover|point|move_the_mouse|move_the_pointer|move_the_cursor over|on|onto|to|at? {target}",
        "hover",
    ),
    ("scroll {target}? by {offset}", "scroll"),
    ("scroll {target}? down? to @end", "scroll; dy=1000000"),
    ("scroll {target}? back? up? to the_top|top|the_top_of_the_page", "scroll; dy=-1000000"),
    ("scroll down|up? to|until {target} is_visible?", "scroll; dy=0"),
    ("scroll {target} into_view", "scroll; dy=0"),
    ("scroll {target}? {way} @page?", "scroll"),
    ("scroll", "scroll"),
    (
        "@move|@set {slider} all_the_way|fully? up|over? to? the? far? right|end|top|maximum|max",
        "fill; value=max",
    ),
    (
        "@move|@set {slider} all_the_way|fully? down|over? to? the? far? left|start|bottom|minimum|min",
        "fill; value=min",
    ),
    ("@go on to {target}", "click"),
    ("move its {target} to {value}", "select"),
    ("@move {slider} up|down|left|right? to {value}", "fill"),
    (
        "@move {from} onto|into|on_to|over_to|and_drop_it_on|and_drop_it_onto|and_drop_it_in|and_drop_it_into {to}",
        "drag",
    ),
    ("@move {from} to {described}", "drag; to={described}"),
    ("@move {from} to|over|on|above|below {to}", "drag"),
    ("{verb} {owner}? @by {target}", "click"),
    // Switches.
    ("turn|switch|toggle on {target}", "check"),
    ("turn|switch|toggle off {target}", "uncheck"),
    ("turn|switch|toggle|flip {target} back|to? on|ON|On", "check"),
    ("turn|switch|toggle|flip {target} back|to? off|OFF|Off", "uncheck"),
    ("check_out {_}?", "click; target={line}"),
    ("check_off|tick_off|check|tick|enable {target}", "check"),
    ("uncheck|untick|disable|deselect|unselect {target}", "uncheck"),
    // Values.
    ("@search {_}? for {value} in|using|with|from|via {field}", "fill; submit=true"),
    ("@search {value} in|using|with|from|via {field}", "fill; submit=true"),
    ("search {_}? for {value}", "fill; target=the search field; submit=true"),
    ("search|look_up {value}", "fill; target=the search field; submit=true"),
    ("submit {quoted} in {target}", "fill; value={quoted}; submit=true"),
    ("enter {quoted} in {target}", "fill; value={quoted}"),
    ("find|locate {target}", "hover"),
    ("sort|order {_}? by {value} in|using|with|from|via {described}", "select; target={described}"),
    ("sort|order {_}? by {value}", "select; target=the sort"),
    ("filter {_}? by {soft} :|to? {name}", "select; target=the {soft} filter; value={name}"),
    ("filter {_}? by {value} in|using|with|from|via {described}", "select; target={described}"),
    ("filter {_}? by {value}", "select; target=the filter"),
    ("filter {target} to|for {value} only?", "select; target={target} filter"),
    ("filter to|for|on {value} only?", "select; target=the filter"),
    ("show|display|view|list only|just {value} @means {described}", "select; target={described}"),
    ("show|display|view|list only|just {value}", "select; target=the filter"),
    ("show|display|view|list {value} only", "select; target=the filter"),
    ("rate|give {_}? {stars} rating?", "select; target=the rating; value={stars}"),
    ("name|call it|the_new_one {value}", "fill; target=the name"),
    ("rename it to|as {value}", "fill; target=the name"),
    ("title it {value}", "fill; target=the title"),
    ("assign it to {name}", "select; target=the assignee; value={name}"),
    ("name|call {soft} {name}", "fill; target=the {soft} name; value={name}"),
    ("title {soft} {name}", "fill; target=the {soft} title; value={name}"),
    ("answer|reply|respond {value} to|for {target}", "select"),
    ("answer with? {quoted}", "select; target=the answer; value={quoted}"),
    ("make the {soft} {name}", "fill; target=the {soft}; value={name}"),
    ("confirm {the} by_typing|by_entering|by_retyping {value}", "fill; target=confirm {the}"),
    ("describe {_} as {value}", "fill; target=the description"),
    ("open|click|expand {list} and|,|and_then|,_then @pick {value}", "select"),
    ("@pick {value} from|in {list}", "select"),
    ("@pick {value} as|for {described}", "select; target={described}"),
    ("@pick {value} from {described}", "select; target={described}"),
    ("@pick {quoted} from {target}", "select; value={quoted}"),
    ("@pick {value} as {target}", "select"),
    ("@pick {value} under|from|for {target}", "select"),
    ("@pick {name} in {target}", "select; value={name}"),
    ("@pick {target} : {value}", "select"),
    ("@set|switch {list} from {_} to {value}", "select"),
    ("@set|switch {list} back? to {value}", "select"),
    ("switch {described} from {_} to {value}", "select; target={described}"),
    ("switch|toggle {named} from {_} to {value}", "select"),
    ("mark {target} as {name}", "select; value={name}"),
    ("switch {described} back? to {value}", "select; target={described}"),
    ("@set {target} from {was} to {value}", "fill"),
    ("@set {target} back|up|down? to|=|: {value}", "fill"),
    (
        "replace|overwrite the_text|the_value|the_contents|the_content|everything in|of {target} with {value}",
        "fill",
    ),
    ("replace|overwrite {target} with {value}", "fill"),
    ("clear|empty|erase {target} and|,|,_then|and_then @enter {value} instead?", "fill"),
    (
        "clear|empty|erase|delete|remove the_text|the_value|the_contents|everything|all_text in|of|from {target}",
        "fill; value=",
    ),
    ("clear|empty|erase out? {field}", "fill; value="),
    ("type {text} key_by_key in {target}", "type"),
    ("@enter {value} into {target}", "fill"),
    ("@enter|add|use {value} in|as|for|to {field}", "fill"),
    ("use {value} for {described}", "fill; target={described}"),
    ("@enter|add|use {value} as {described}", "fill; target={described}"),
    ("@enter {value} in {described}", "fill; target={described}"),
    ("@enter {value} for {described}", "fill; target={described}"),
    ("fill|fill_in|fill_out|populate|complete only|just? {target} ,? with|using {value}", "fill"),
    ("add|append {the} {datum}", "fill; target=the {the}; value={datum}"),
    ("@enter {described} as|:|= {value}", "fill; target={described}"),
    ("@enter {value} in {target}", "fill"),
    ("@enter {value} as {target}", "fill"),
    ("@enter {value} for|under {target}", "fill"),
    ("@enter|set {target} : {value}", "fill"),
    ("type|write the_text|the_word|the_words {text}", "type"),
    (
        "type|write|paste|give_it|give_them|add {the} {quoted}",
        "fill; target=the {the}; value={quoted}",
    ),
    (
        "enter|fill|fill_in|input|provide|set|type_in|give_it|give_them {soft} of? {name}",
        "fill; target=the {soft}; value={name}",
    ),
    ("give {_} {the} of|:? {name}", "fill; target=the {the}; value={name}"),
    ("type|write|use {the} {name}", "fill; target=the {the}; value={name}"),
    ("enter|fill|fill_in|input|set {target} {quoted}", "fill; value={quoted}"),
    ("type|write|enter|paste :? {text}", "type"),
    // Clicks.
    ("@click|use on|in|into|inside? {target}", "click"),
    ("{verb} {owner}? @means {means}", "click"),
    (
        "confirm|submit|save|finish|close|continue|proceed|back_out|leave|exit|cancel|dismiss {_}? @means {labelled}",
        "click",
    ),
    ("{verb} {_}? via|using {labelled}", "click"),
    ("{verb} it|them with {labelled}", "click"),
    ("@go back|forward via|using|with {target}", "click"),
    ("@go back|over? to|into|inside {target}", "click"),
    ("link|file|put|place it to|under|in|with {described}", "click; target={described}"),
    ("@pick|open_up|toggle|visit {target}", "click"),
    ("{label} : {value}", "fill"),
    ("@deed|open {_}?", "click; target={line}"),
];

/// Verbs that begin another step in the middle of a line, after "and" or "then".
pub(super) const LEADING: &str = "click tap press hit select choose pick enter type set change wait open tick untick check \
     uncheck go scroll hover drag fill confirm submit reload refresh search toggle turn write follow repeat re-enter retype";

/// Words before a step that say nothing of it.
pub(super) const OPENERS: &str =
    "- * • then next now and first finally lastly please when given also again afterwards , just";

pub(super) const LEADS: &str = "try_to|attempt_to|this_time|after_that|once_again|go_ahead_and";

/// Who takes a step.
pub(super) const ACTORS: &str = "i we you user";

/// What follows a step and says nothing of what it does.
pub(super) const ASIDES: &str = "again|once_more|once_again|one_more_time|a_second_time|the_same_way|as_well|too|instead|once|\
     that_appears|that_opens|that_pops_up|if_needed";

/// What begins a remark that runs to the end of the line.
pub(super) const REMARKS: &str = "and_leave|,_leaving|leaving|,_skip|,_and_leave|but_leave|,_but|,_leave|and_keep|,_keeping|without|instead_of|rather_than|so_that|so_it|so_the|,_so|,_which|—|–|--|and_skip";
