"""The hooks that provide languages, rules and readers, and the discovery of installed plugins."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import pluggy

from normlang.errors import InputError

ENTRY_POINT_GROUP = "normlang"
hookspec = pluggy.HookspecMarker(ENTRY_POINT_GROUP)
hookimpl = pluggy.HookimplMarker(ENTRY_POINT_GROUP)


class HookSpecifications:
    @hookspec
    def normlang_languages(self) -> Iterable[Any]:
        """Return a `LanguageEntry` for each language that the plugin adds."""
        raise NotImplementedError

    @hookspec
    def normlang_rules(self, language_code: str) -> Iterable[Any]:
        """Return each `Rule` that the plugin adds to the language `language_code`."""
        raise NotImplementedError

    @hookspec
    def normlang_readers(self) -> Iterable[Any]:
        """Return a `Reader` for each file format that the plugin adds."""
        raise NotImplementedError


class Plugin(NamedTuple):
    """One module that implements hooks."""

    label: str
    """The distribution's name and version, such as `normlang-id-1.0`. Empty if built in."""
    manager: pluggy.PluginManager

    def call_hook(self, hook_name: str, item_type: type = object, **arguments: Any) -> list[Any]:
        """Return the items that the hook returns, or none if the plugin does not implement it."""
        with attribute_errors(self.label, f"failed in {hook_name}"):
            results = getattr(self.manager.hook, hook_name)(**arguments)
            items = [item for result in results for item in result]
            for item in items:
                if not isinstance(item, item_type):
                    raise TypeError(f"expected {item_type.__name__}, not {type(item).__name__}")
            return items


@contextmanager
def attribute_errors(plugin_label: str, failure: str) -> Iterator[None]:
    """Convert an exception in an installed plugin's code to an `InputError` that names it.

    A plugin can change scores, so a run never continues without one that is broken.
    """
    try:
        yield
    except Exception as error:
        if not plugin_label:
            raise
        cause = f"{type(error).__name__}: {' '.join(str(error).split())}"
        message = f"the plugin {plugin_label} {failure} ({cause}); repair or uninstall it"
        raise InputError(message) from error


def _create_plugin(label: str, module: object) -> Plugin:
    manager = pluggy.PluginManager(ENTRY_POINT_GROUP)
    manager.add_hookspecs(HookSpecifications)
    manager.register(module)
    manager.check_pending()
    return Plugin(label, manager)


@cache
def load_builtin_plugin(module_name: str) -> Plugin:
    return _create_plugin("", import_module(module_name))


@cache
def load_installed_plugins() -> tuple[Plugin, ...]:
    """Return the installed plugins, sorted by label so that installation order has no effect."""
    if not any(_may_contain_plugin(directory) for directory in sys.path):
        return ()
    from importlib.metadata import entry_points

    entry_points_by_label = {}
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        distribution = entry_point.dist
        assert distribution
        label = f"{distribution.name}-{distribution.version}"
        entry_points_by_label[label, entry_point.value] = entry_point
    plugins = []
    for (label, _), entry_point in sorted(entry_points_by_label.items()):
        with attribute_errors(label, "cannot be loaded"):
            plugins.append(_create_plugin(label, entry_point.load()))
    return tuple(plugins)


def _may_contain_plugin(directory: str) -> bool:
    """Return False if no distribution in the `sys.path` entry declares a normlang entry point.

    Every run checks for plugins, and `importlib.metadata` takes ten times as long as this.
    """
    try:
        names = os.listdir(directory or os.curdir)
    except OSError:
        return os.path.isfile(directory)  # A zip archive.
    for name in names:
        if name.lower().endswith((".dist-info", "egg-info")):
            try:
                with open(os.path.join(directory, name, "entry_points.txt"), "rb") as file:
                    if f"[{ENTRY_POINT_GROUP}]".encode() in file.read():
                        return True
            except OSError:
                continue
    return False


@cache
def collect_hook_items(hook: str, built_in: str, installed: bool = True) -> tuple[Any, ...]:
    """Return the items of `hook`: from the module `built_in`, then from `installed` plugins."""
    plugins = [load_builtin_plugin(built_in), *(load_installed_plugins() if installed else ())]
    return tuple(item for plugin in plugins for item in plugin.call_hook(hook))
