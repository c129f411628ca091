//! What people call an icon.

/// The names that icon sets give an icon and the characters that stand for it, then what people
/// call it. Every icon is also called by its own name.
const ICONS: &[(&str, &str)] = &[
    ("trash,delete,bin,🗑", "trash,trash can,trashcan,trash bin,bin,garbage,delete,remove"),
    ("pencil,pen,square pen,pen square,pen line,edit,create,✎,✏", "pencil,pen,edit,rename"),
    (
        "x,close,clear,times,xmark,circle x,x circle,cancel,×,✕,✖,✗,❌",
        "x,×,✕,close,cross,dismiss,clear,remove",
    ),
    ("plus,add,circle plus,plus circle,+,＋", "plus,+,add,increase,increment,new"),
    ("minus,remove,circle minus,-,−,–", "minus,-,−,decrease,decrement"),
    (
        "ellipsis,more,dots,three dots,⋮,⋯,…,...,•••",
        "three dots,three dot,3 dots,3 dot,dots,ellipsis,kebab,more,more options,more actions,\
         options,actions,overflow,⋮,⋯,…,...",
    ),
    ("menu,bars,list,☰", "hamburger,burger,menu,three lines"),
    ("search,magnifying glass,🔍", "search,magnifier,magnifying glass"),
    ("settings,gear,cog,⚙", "settings,gear,cog,cogwheel"),
    ("sliders,filter,funnel,tune", "filter,funnel,sliders"),
    ("heart,favorite,♥,♡,❤", "heart,favourite,like,wishlist,unfavorite,unlike"),
    ("star,★,☆,⭐", "star,favourite,unstar"),
    ("bookmark", "bookmark,save"),
    ("save,floppy", "save,disk,floppy disk"),
    (
        "check,done,circle check,check circle,✓,✔",
        "check,checkmark,check mark,tick,done,confirm,complete,save,✓",
    ),
    ("send,paper plane", "send,paper plane,paper airplane,submit"),
    ("eye,visibility", "eye,view,show,preview,reveal"),
    ("eye off,eye slash,visibility off", "eye,hide,crossed eye"),
    ("copy,content copy,clipboard", "copy,duplicate,clipboard"),
    ("log out,logout,sign out", "log out,exit"),
    ("user,person,account,circle user", "user,person,profile,account,avatar"),
    ("bell,notifications", "bell,notifications"),
    ("shopping cart,shopping bag,cart,bag,🛒", "cart,shopping cart,bag,shopping bag"),
    ("house,home", "home,house"),
    ("sun,moon,dark mode,light mode", "theme,dark mode,light mode"),
    (
        "chevron left,arrow left,arrow back,caret left,‹,←,<",
        "left arrow,back arrow,left chevron,arrow,chevron,back,previous,prev,←,<",
    ),
    (
        "chevron right,arrow right,arrow forward,caret right,›,→,>",
        "right arrow,forward arrow,right chevron,arrow,chevron,next,forward,expand,→,>",
    ),
    (
        "chevron down,arrow down,caret down,expand more,▼,▾,↓",
        "down arrow,down chevron,arrow,chevron,caret,down,expand,move down,downvote",
    ),
    (
        "chevron up,arrow up,caret up,expand less,▲,▴,↑",
        "up arrow,up chevron,arrow,chevron,caret,up,collapse,move up,upvote",
    ),
    ("arrow up down,arrow down up,sort,swap vert", "arrows,sort,sort direction,sort order"),
    ("arrow left right,arrow right left,swap horiz", "arrows,swap"),
    ("refresh,rotate ccw,rotate cw,replay,redo,↻", "refresh,reload,reset,retry,circular arrow"),
    ("thumbs up,thumb up,👍", "thumbs up,like,upvote,helpful"),
    ("thumbs down,thumb down,👎", "thumbs down,dislike,downvote"),
    ("message,comment,chat", "comment,message,chat,speech bubble,reply"),
    ("grip,drag indicator", "grip,handle,drag handle"),
    ("grid,layout grid", "grid,grid view"),
    ("list,layout list", "list,list view"),
    ("calendar,event", "calendar,date"),
    ("lock,unlock,🔒,🔓", "padlock,lock,unlock"),
    ("pin,pin off", "pin,unpin,pushpin"),
    ("smile,emoji,mood", "smiley,smiley face,face,emoji,emoji picker,reaction"),
    ("paperclip,attach file", "paperclip,attach,attachment"),
];

/// What people call the icon with this name, or the sign that stands for one.
pub(super) fn called(icon: &str) -> Vec<String> {
    let icon = icon.trim_end_matches('\u{fe0f}');
    let rows = |fits: &dyn Fn(&str) -> bool| -> Vec<&'static str> {
        let rows = ICONS.iter().filter(|(own, _)| own.split(',').any(fits));
        rows.flat_map(|(_, names)| names.split(',')).collect()
    };
    let exact = rows(&|own| own == icon);
    // A variant adds to the name: `ellipsis vertical`, `delete outlined`.
    let is_variant = |own: &str| icon.strip_prefix(own).is_some_and(|it| it.starts_with(' '));
    let mut names = if exact.is_empty() { rows(&is_variant) } else { exact };
    names.extend(emojis::get(icon).into_iter().flat_map(|it| it.shortcodes().chain([it.name()])));
    let mut names: Vec<String> = names.into_iter().map(str::to_owned).collect();
    // `user minus` is "remove person".
    if let Some((thing, sign @ ("plus" | "minus" | "x"))) = icon.rsplit_once(' ') {
        let deeds = if sign == "plus" { ["add", "new"] } else { ["remove", "delete"] };
        for thing in rows(&|own| own == thing).into_iter().chain([thing]) {
            names.extend(deeds.map(|deed| format!("{deed} {thing}")));
        }
    }
    names
}
