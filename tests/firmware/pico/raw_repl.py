"""A Pico's raw REPL, as far as mpremote needs it. After a reset it runs the board's main.py."""

import sys

BANNER = b"raw REPL; CTRL-B to exit\r\n>"
read, write = sys.stdin.buffer.read, sys.stdout.buffer.write

names, code = {}, b""
while True:
    byte = read(1)
    if byte == b"\x01":
        write(b"R\x00" if code == b"\x05A" else BANNER)
        code = b""
    elif byte != b"\x04":
        code += byte
    elif not code:
        names = {}
        write(b"OK\r\nMPY: soft reboot\r\n" + BANNER)
    else:
        write(b"OK")
        try:
            exec(code, names)
            write(b"\x04")
        except SystemExit:
            break
        except Exception as error:
            write(b"\x04")
            sys.print_exception(error, sys.stdout)
        write(b"\x04>")
        code = b""

__import__("main")
