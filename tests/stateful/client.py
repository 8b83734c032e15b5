"""An API client that fails on a server error, and on a refusal that stored something."""

import json
import re

from django.db import connection
from rest_framework.test import APIClient

WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")


class Refusal(Exception):
    """The API answered with a 4xx."""


class Writes:
    """Watches a request's SQL, and keeps the statements that changed rows and were not rolled back."""

    def __init__(self):
        self.kept, self.savepoints = [], {}

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            self.savepoints[sql.split()[-1]] = len(self.kept)
        elif sql.startswith("ROLLBACK TO"):
            del self.kept[self.savepoints[sql.split()[-1]] :]
        elif WRITE.match(sql) and (context["cursor"].rowcount or "RETURNING" in sql):
            self.kept.append(sql)
        return result


class Client:
    def __init__(self, token=None):
        self.token, self.http, self.log = token, APIClient(), []

    def get(self, path, token=None):
        """A list comes without its envelope."""
        found = self._request("GET", f"{path}{'&' if '?' in path else '?'}page_size=1000", None, token or self.token)
        return found["results"] if isinstance(found, dict) and "results" in found else found

    def send(self, method, path, body=None, *, token=None, code=None):
        """As the organizer, unless given a device's token, or "" for a stranger, who may have a table's code."""
        self.log.append(f"{method} {path} {json.dumps(body) if body else ''}")
        writes = Writes()
        try:
            with connection.execute_wrapper(writes):
                return self._request(method, path, body, self.token if token is None else token, code)
        except Refusal as refusal:
            self.log[-1] += f" -> {refusal}"
            assert not writes.kept, f"a refused request stored something: {writes.kept}"
            raise

    def _request(self, method, path, body, token, code=None):
        headers = ({"Authorization": f"Token {token}"} if token else {}) | ({"Table-Code": code} if code else {})
        data = json.dumps(body) if body else ""
        reply = self.http.generic(method, f"/api/{path}", data, "application/json", headers=headers)
        content = reply.getvalue()
        assert reply.status_code < 500, content
        if reply.status_code >= 400:
            raise Refusal(f"{reply.status_code} {content.decode()}")
        return json.loads(content) if content else None
