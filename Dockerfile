# The first stage has a C compiler, which makes the engine about twice as fast.
FROM python:3.11-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/trickbook && /opt/trickbook/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/trickbook /opt/trickbook
RUN useradd --uid 10001 --home-dir /data trickbook && install -d -o trickbook -g trickbook -m 700 /data /backups
ENV PATH=/opt/trickbook/bin:$PATH TRICKBOOK_DATA=/data
USER trickbook
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health/'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["trickbook", "serve", "--lan", "--port", "8000"]
