services:
  retinue:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["retinue:/data"]
    environment:
      DATABASE_URL: postgres://retinue@database/retinue
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      RETINUE_URL: ${RETINUE_URL:-http://127.0.0.1:8000}
    depends_on:
      database: { condition: service_healthy }

  database:
    image: postgres:17
    restart: unless-stopped
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: retinue
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "retinue"]
      interval: 3s
      retries: 20

volumes:
  retinue:
  database:
