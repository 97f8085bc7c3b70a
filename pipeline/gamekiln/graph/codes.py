"""Every diagnostic code and what it means. A new code is one more row; docs/diagnostics.md is made from this."""

from gamekiln.graph.diagnostics import Diagnostic

CODES = {
    "E_FILE": "The graph, a file that it includes, a level's file or a patch is missing or cannot be read.",
    "E_JSON": "The file is not JSON, even allowing for comments, trailing commas and other kinds of quote.",
    "E_DUPLICATE_KEY": "An object has the same key twice, or two files both give it, so one value would be lost.",
    "E_VERSION": "The file is in a newer format than this Gamekiln reads.",
    "E_LIMIT": "A file, map or list is larger than the stated limit.",
    "E_SCHEMA": "A key is unknown or missing, or its value has the wrong type or range.",
    "E_INCLUDE": "Files include one another in a circle, or a patch tries to include one.",
    "E_EXTENDS": "An entity or a kind of terrain extends one that does not exist, or they go round in a circle.",
    "E_NAME": "An entity, level, sound, action, tag, table or placement has a reserved, taken or unusable name.",
    "E_UNKNOWN_COMPONENT": "There is no such component, built in or in the game's components/ folder.",
    "E_UNKNOWN_PARAM": "The component or sound has no such parameter.",
    "E_PARAM_TYPE": "A parameter's value has the wrong type.",
    "E_PARAM_RANGE": "A parameter's value is outside its range, or is not one of its choices.",
    "E_BODY": "A component does not work on the entity's kind of body.",
    "E_NEEDS": "A component needs another one that the entity lacks.",
    "E_REFERENCE": "A parameter, placement or cell names something that does not exist or cannot be used.",
    "E_TABLE": "A table's column is badly declared, or a row or a cell does not fit the columns.",
    "E_PLAYER": "The game needs one entity for each player, placed once in each level.",
    "E_SPAWN_LOOP": "An entity spawns or shoots itself, directly or through others.",
    "E_LEGEND": "A legend entry is not one character, or stands for nothing known.",
    "E_MAP": "A map is empty, holds a tab or a character that the legend lacks, or is a damaged Tiled or LDtk file.",
    "E_TERRAIN": "A kind of terrain has flags that do not go together, or does not work in this genre's view.",
    "E_PLACEMENT": "A placement is off the map, finds no entity, or changes a component that the entity lacks.",
    "E_ASSET": "A file that the graph names is missing, corrupt or too large.",
    "E_SCRIPT": "A script in the game's components/ folder cannot be read as a component.",
    "E_GENERATOR": "A generator failed, ran out of time, gave two different results, or returned something unusable.",
    "E_RULE_EVENT": "A rule's `on` is not an event.",
    "E_RULE_IF": "A rule's `if` is not a valid expression.",
    "E_RULE_DO": "One of a rule's actions is not valid.",
    "E_EXPRESSION": "An expression in the HUD or in a menu is not valid, or draws a random number.",
    "E_RULE_LOOP": "Rules set one another off for ever.",
    "E_UNREACHABLE": "The game cannot be won, because something that it needs cannot be reached.",
    "E_UNWINNABLE": "The game cannot be won, because the condition for winning can never hold.",
    "E_RUNTIME": "The running game met a script error, a rule loop or runaway spawning.",
    "E_CHECK": "A check failed, or its file asserts nothing or names something that the game does not have.",
    "E_BUILD": "A task failed for a reason outside the graph, such as a full disk or a missing program.",
    "W_ENCODING": "The file is not valid Unicode, and was read as Windows-1252.",
    "W_LETTER_CASE": "A path differs in letter case from the file's real name. The file is used, on every system.",
    "W_MAP_WIDTH": "A map's rows differ in length. Short ones end in empty cells.",
    "W_CLAMPED": "A number in a rule is outside its range, so the nearest one inside is used.",
    "W_MOVEMENT": "The player has no movement component, or one that does not suit the genre.",
    "W_NO_EFFECT": "A rule or a task cannot run, a component lacks what it needs, or part of a check has no effect.",
    "W_KEY_CLASH": "A key or a pad button does two actions at once.",
    "W_UNSET_VAR": "A rule reads a variable that no rule sets, or an item that nothing gives.",
    "W_HIDDEN_TAG": "A tag differs from an entity's name only in letter case, so rules take it for the entity.",
    "W_CAMERA": "A fixed camera cannot show the whole map, or a scrolling one has nowhere to go or outruns the player.",
    "W_WORDS": "A word leaves out its placeholder, or the game's language lacks some words.",
    "W_PATCH_TARGET": "overrides.json or tuning.json changes something that the graph no longer has.",
    "W_HIDDEN_EDIT": "A value was edited in the graph after overrides.json or tuning.json replaced it.",
    "W_SCRIPT": "A script exports a variable of a type that graphs cannot set, or has a mistake in an `@audit` tag.",
    "W_NOT_RUN": "`gamekiln validate` met a generator and, without `--run-generators`, left its result unchecked.",
    "W_NOT_IMPORTED": "A Tiled or LDtk file holds something that the graph neither maps nor ignores.",
    "W_AI_SPRITE": "The image server gave no picture, so the generated sprite stands in.",
    "W_UNREACHABLE": "Something seems to be out of the player's reach.",
    "W_UNWINNABLE": "The game seems to have no way to be won, or nothing in it calls `win()`.",
    "W_UNPLAYED": "The bots could not really play an endless game, so their scores say little about it.",
    "W_UNPROVED": "No recording or bot won the game, so it has no win proof. It may still be winnable.",
    "W_RECORDING": "A file in replays/ cannot be read, names what the game no longer has, or goes astray when played.",
    "W_OTHER_ENGINE": "The win was proved on another version of Godot than the web build ships.",
    "W_LOCKED_OUT": "What opens a door seems to lie behind that door.",
    "W_SCORE": "A condition seems to need more score than exists.",
    "W_NARROW_GAP": "The only way through is narrower than the player.",
    "W_SPAWN": "An entity starts inside a wall or over a pit.",
    "W_ARENA_HOLE": "The wall around an arena has a hole.",
    "W_DOOR_BYPASS": "The player can get past a door without opening it.",
    "W_NO_WAY_OUT": "The player can get into a place and not out again.",
    "W_LINK": "Two places that a level generator linked cannot be walked between.",
}

UNWINNABLE = frozenset({"E_UNREACHABLE", "E_UNWINNABLE"})
"""The codes that prove that a game cannot be won."""
SAY_ENDLESS = 'if the game has no end, put "endless": true in its settings'
CANNOT_BE_WON, LOOKS_UNWINNABLE = "the game cannot be won: ", "the game looks unwinnable: "
"""How a verdict on the whole game begins, where it is sure and where it is not."""


def doubts_the_win(found: Diagnostic) -> bool:
    return found.message.startswith((CANNOT_BE_WON, LOOKS_UNWINNABLE))
