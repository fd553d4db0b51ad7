FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build

# The executor runs helm for a Helm rollback. Go checks its source against the checksum database.
FROM golang:1.26-bookworm AS helm
RUN CGO_ENABLED=0 go install -trimpath -ldflags='-s -w' helm.sh/helm/v4/cmd/helm@v4.2.0

# Postgres and NATS are for dod up. A data folder is tied to Postgres's major version, so that is fixed.
FROM node:24-trixie-slim
RUN mkdir /etc/postgresql-common && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf \
  && apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-confold \
    ca-certificates nats-server postgresql-17 \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o 1000 -g 1000 /var/lib/dod-agent
ENV DOD_DATA_DIR=/var/lib/dod-agent/data
COPY --from=build /source/package.json /opt/dod-agent/
COPY --from=build /source/dist /opt/dod-agent/dist
COPY --from=helm /go/bin/helm /usr/local/bin/helm
RUN ln -s /opt/dod-agent/dist/dod.js /usr/local/bin/dod
# The image's "node" account, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["dod"]
CMD ["--help"]
