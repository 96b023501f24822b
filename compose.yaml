# docs/deployment.md says what goes in .env.
name: coursewright

x-storage-keys: &storage-keys
  AWS_ACCESS_KEY_ID: coursewright
  AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD:?Set it in .env}

x-coursewright: &coursewright
  image: coursewright:${TAG:-local}
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    <<: *storage-keys
    AWS_DEFAULT_REGION: eu-central-1
    COURSEWRIGHT_SECRET_KEY: ${COURSEWRIGHT_SECRET_KEY:?Set it in .env}
    COURSEWRIGHT_PUBLIC_URL: https://${DOMAIN:?Set it in .env}
    COURSEWRIGHT_DATABASE_URL: postgresql://coursewright:${STORE_PASSWORD}@postgres/coursewright
    COURSEWRIGHT_REDIS_URL: redis://:${STORE_PASSWORD}@redis
    COURSEWRIGHT_ENCODER_URL: http://encoder:8000
    COURSEWRIGHT_S3_URL: http://s3:8333
    COURSEWRIGHT_S3_BUCKET: coursewright
    FORWARDED_ALLOW_IPS: "*" # only the proxy has a published port
  depends_on:
    migrate: { condition: service_completed_successfully }
    bucket: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  proxy:
    image: caddy:2.11
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      CERTIFICATE: ${CERTIFICATE:-}
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

  web:
    <<: *coursewright
    command: [serve, web]
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:3000/health/ready').raise_for_status()"]
      start_period: 60s

  interactive-worker:
    <<: *coursewright
    command: [serve, worker, interactive]

  ingestion-worker:
    <<: *coursewright
    command: [serve, worker, ingestion]

  encoder:
    <<: *coursewright
    command: [serve, encoder]

  migrate:
    <<: *coursewright
    build: .
    command: [migrate]
    restart: "no"
    volumes: ["backups:/data"]
    depends_on:
      postgres: { condition: service_healthy }

  bucket:
    <<: *coursewright
    entrypoint: [python, deploy/create_bucket.py]
    restart: "no"
    depends_on: [s3]

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 1gb
    environment:
      POSTGRES_USER: coursewright
      POSTGRES_PASSWORD: ${STORE_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, coursewright] # over TCP, which is closed while it initialises
      interval: 3s
      retries: 40

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${STORE_PASSWORD}"]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -dir=/data, -s3, -master.telemetry=false, -master.volumeSizeLimitMB=1024, -volume.max=0]
    environment: *storage-keys
    volumes: ["files:/data"]

volumes:
  backups:
  certificates:
  database:
  files:
