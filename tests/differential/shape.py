"""A piece of a program, with a part for each file. The rows of frames.py and features.py are shapes.

In each part,
  $k       is a kernel that nothing else uses, and $id makes any other name unique;
  $params  declares the case's parameters, $args passes them on, and $fixed passes small numbers for them;
  $entry   and $again are functions that take $params. Each call of the case calls those that are defined.

The guard takes each function that other files can reach to be called with any arguments. So a shape does call each
such function in every run: with $args, or with what setting() gives from out of sight."""
from __future__ import annotations

from typing import NamedTuple


class Shape(NamedTuple):
    name: str
    shared: str = ""  # it goes before each of the other parts, as a header would
    system: str = ""  # in a header that the kernel's file includes with -isystem
    own: str = ""  # in the CUDA file that defines the kernel
    entry: str = ""  # the statements of $entry, which follows that
    other: str = ""  # in the other CUDA file
    plain: str = ""  # in the C++ file, which the guard never sees
    is_followed: bool = False  # the guard must know the kernel and the figures of each launch in the CUDA files
