/* Code points of the Material Icons font, as text. */
#ifndef UI_ICONS_H
#define UI_ICONS_H

#define ICON_ADD "\ue145"
#define ICON_EDIT "\ue3c9"
#define ICON_COPY "\ue14d"
#define ICON_DELETE "\ue872"
#define ICON_CLOSE "\ue5cd"
#define ICON_MORE "\ue5d3"
#define ICON_REMOVE "\ue15b"
#define ICON_LEVEL "\ue25d"
#define ICON_UNDO "\ue166"
#define ICON_REDO "\ue15a"
#define ICON_RESIZE "\ue85b"
#define ICON_RULES "\ue429"
#define ICON_PLAY "\ue037"
#define ICON_PAUSE "\ue034"
#define ICON_FIRST "\ue5dc"
#define ICON_LAST "\ue5dd"
#define ICON_BACK "\ue5cb"
#define ICON_NEXT "\ue5cc"
#define ICON_FIT "\uea10"
#define ICON_PRESENT "\ue5d0"
#define ICON_END_PRESENTING "\ue5d1"
#define ICON_COMPARE "\ue3b9"
#define ICON_PREDICT "\ue887"
#define ICON_WATCH "\ue038"
#define ICON_ROUTES "\ueacd"
#define ICON_MAP "\ue55b"
#define ICON_EXPAND "\ue5cf"
#define ICON_KEYBOARD "\ue312"

#define ICON_SWAP "\ue8d4"
#define ICON_SCATTER "\ue268"
#define ICON_TURN "\ue41a"

#endif
