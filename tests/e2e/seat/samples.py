"""Texts and scripts that several of the seat's tests give a page."""

MARKUP = "<img src=x onerror=alert(1)>"


FORBIDDEN = """window.WebSocket = class {
  constructor() { throw new DOMException("The operation is insecure.", "SecurityError") } }"""
