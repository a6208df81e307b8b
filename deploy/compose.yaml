# The sidecar on PostgreSQL. Set the three variables, in the shell or in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build
name: guardrail-sidecar

services:
  sidecar:
    build: ..
    image: guardrail-sidecar
    environment:
      SIDECAR_UPSTREAM: ${SIDECAR_UPSTREAM:?the base URL that your app used before}
      SIDECAR_ADMIN_TOKEN: ${SIDECAR_ADMIN_TOKEN:?at least 16 characters}
      SIDECAR_STORE: postgres://sidecar@postgres/sidecar
      # Kept out of the URL, where it would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    ports:
      - 127.0.0.1:8787:8787
      - 127.0.0.1:8788:8788
    volumes:
      - models:/var/lib/sidecar
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Longer than limits.drain_seconds, so that open streams can finish.
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: sidecar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the database listens on a socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sidecar]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  models:
  postgres:
