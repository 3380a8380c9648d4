"""`brushwork prepare`."""

from brushwork.cli.kinds import PerKind

command = PerKind("prepare", help="Turn a folder of paintings into a data set.")
