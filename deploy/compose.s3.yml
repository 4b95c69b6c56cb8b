# Keeps the original files in an S3 server of its own, in place of a shared volume.
x-bucket: &bucket
  environment:
    BECAUSAL_FILES_URL: s3://becausal/files
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_ACCESS_KEY_ID: becausal
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
  depends_on:
    s3: {condition: service_healthy}

services:
  api: *bucket
  worker: *bucket

  s3:
    image: chrislusf/seaweedfs:4.00
    restart: unless-stopped
    command: [server, -s3, -dir=/data, -ip.bind=0.0.0.0]
    environment:
      AWS_ACCESS_KEY_ID: becausal
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
    volumes:
      - bucket:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 10s
      start_period: 1m

volumes:
  bucket:
