# Trickbook behind Caddy, with daily backups. See docs/deployment.md#docker.
name: trickbook

x-trickbook: &trickbook
  build: .
  init: true
  restart: unless-stopped
  environment:
    TRICKBOOK_URL: &url ${TRICKBOOK_URL:?write TRICKBOOK_URL=https://your.domain in a file called .env}
    # Only Caddy can reach the port, and it replaces any X-Forwarded-For that a visitor sends.
    FORWARDED_ALLOW_IPS: "*"
  volumes:
    - data:/data
    - backups:/backups

services:
  trickbook:
    <<: *trickbook

  backup:
    <<: *trickbook
    # A backup that fails ends the loop, and the restart tries again.
    command: ["sh", "-c", "while trickbook backup /backups --keep 14; do sleep 86400; done; exit 1"]
    healthcheck:
      test: ["CMD-SHELL", "find /backups -name 'trickbook-*.backup' -mmin -1500 | grep -q ."]
      start_period: 10m
    depends_on:
      trickbook:
        condition: service_healthy

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      TRICKBOOK_URL: *url
      TRICKBOOK_UPSTREAM: trickbook:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  backups:
  certificates:
