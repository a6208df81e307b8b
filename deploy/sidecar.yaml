# The image's config. Set the variables, or mount your own file at /etc/sidecar/sidecar.yaml.
listen: 0.0.0.0:8787
upstream:
  url: ${SIDECAR_UPSTREAM}
store: ${SIDECAR_STORE:-sqlite:/var/lib/sidecar/sidecar.db}
admin:
  listen: 0.0.0.0:8788
  token: ${SIDECAR_ADMIN_TOKEN}
  # The name by which Prometheus or a reverse proxy calls it.
  hosts: ["${SIDECAR_ADMIN_HOST:-sidecar}"]
models:
  # Naming the model makes it required: the sidecar is not ready until it has loaded.
  injection: protectai/deberta-v3-base-prompt-injection-v2
  cache: /var/lib/sidecar/models
