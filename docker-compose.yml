# `make up` writes the secrets to .env, and starts this.
name: yueni

x-environment: &environment
  YUENI_REDIS_URL: redis://:${REDIS_PASSWORD:?run make up first}@redis:6379/0
  YUENI_DATA_DIR: /var/lib/yueni
  YUENI_CACHE_DIR: /var/cache/yueni
  YUENI_HEALTH_FILE: /tmp/healthy

x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

x-yueni: &yueni
  image: ${YUENI_IMAGE:-yueni:local}
  # The gateway service builds the image unless it is here; one of that name elsewhere is not ours.
  pull_policy: never
  logging: *logging
  env_file: .env
  environment: *environment
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis: {condition: service_healthy}

x-worker: &worker
  <<: *yueni
  volumes:
    - cache:/var/cache/yueni
  healthcheck:
    test: find /tmp/healthy -mmin -1 | grep -q .
    interval: 10s
    # The first start downloads models and lexicons.
    start_period: 30m

services:
  redis:
    image: ${REDIS_IMAGE:-redis:7-alpine}
    command: [
      redis-server, --save, "", --tcp-keepalive, "10", --requirepass, "${REDIS_PASSWORD}",
      --maxmemory, "${REDIS_MEMORY:-2gb}", --maxmemory-policy, noeviction,
    ]
    logging: *logging
    user: nobody
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 3s

  gateway:
    <<: *yueni
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        PYTHON_IMAGE: ${PYTHON_IMAGE:-python:3.11-slim}
        EXTRAS: ${EXTRAS:-}
    ports:
      - ${BIND:-127.0.0.1}:${PORT:-8000}:8000
    volumes:
      - data:/var/lib/yueni
    healthcheck:
      # With its usual handlers, urllib would ask any proxy that the environment names.
      test:
        - CMD
        - python
        - -c
        - >-
          import urllib.request as r;
          r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')
      interval: 15s
      start_period: 1m

  neural:
    <<: *worker
    command: worker neural
    # It runs as many threads as this limit allows; 0 is no limit.
    cpus: ${NEURAL_CPUS:-0}

  translation:
    <<: *worker
    command: worker translation
    volumes:
      - cache:/var/cache/yueni
      - translations:/var/lib/yueni

  tokenization: {<<: *worker, command: worker tokenization}
  lexical: {<<: *worker, command: worker lexical}
  features: {<<: *worker, command: worker features}
  classification: {<<: *worker, command: worker classification}
  proof: {<<: *worker, command: worker proof}

volumes:
  data:
  cache:
  translations:
