"""The built-in games. Like any plug-in, they import only `pbem.rules`."""
