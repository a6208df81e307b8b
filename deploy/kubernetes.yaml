# The sidecar in your app's pod (Kubernetes 1.29 or later). Replace the two images, create the secret, and apply:
#   kubectl create secret generic guardrail-sidecar --from-literal=store=postgres://... --from-literal=admin-token=...
apiVersion: v1
kind: ConfigMap
metadata:
  name: guardrail-sidecar
data:
  sidecar.yaml: |
    # Only this pod can reach the proxy.
    listen: 127.0.0.1:8787
    upstream:
      url: https://api.openai.com/v1
    policies: /etc/sidecar-policies
    store: ${SIDECAR_STORE}
    admin:
      listen: 0.0.0.0:8788
      token: ${SIDECAR_ADMIN_TOKEN}
    models:
      # Naming the model makes it required: the pod does not start until it has loaded.
      injection: protectai/deberta-v3-base-prompt-injection-v2
      cache: /var/lib/sidecar/models
---
# Edits take effect without a restart.
apiVersion: v1
kind: ConfigMap
metadata:
  name: guardrail-sidecar-policies
data:
  default.yaml: |
    mode: enforce
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: my-app
spec:
  replicas: 2
  selector:
    matchLabels: { app: my-app }
  template:
    metadata:
      labels: { app: my-app }
    spec:
      # Longer than your app's own shutdown plus limits.drain_seconds.
      terminationGracePeriodSeconds: 75
      initContainers:
        - name: guardrail-sidecar
          image: registry.example.com/guardrail-sidecar:0.1.0
          # A native sidecar: it starts before the app and stops after it.
          restartPolicy: Always
          env:
            - name: SIDECAR_STORE
              valueFrom:
                secretKeyRef: { name: guardrail-sidecar, key: store }
            - name: SIDECAR_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: { name: guardrail-sidecar, key: admin-token }
          ports:
            - { name: sidecar-admin, containerPort: 8788 }
          # The kubelet cannot reach the pod's loopback, so this probe runs inside. It allows 15 minutes for downloads.
          startupProbe:
            exec:
              command: [node, -e, "fetch('http://127.0.0.1:8787/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: 8788 }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 1536Mi }
            limits: { memory: 3Gi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          # No subPath: a file mounted that way never updates.
          volumeMounts:
            - { name: sidecar-config, mountPath: /etc/sidecar, readOnly: true }
            - { name: sidecar-policies, mountPath: /etc/sidecar-policies, readOnly: true }
            - { name: sidecar-models, mountPath: /var/lib/sidecar }
            - { name: sidecar-tmp, mountPath: /tmp }
      containers:
        - name: app
          image: registry.example.com/my-app:1.0.0
          env:
            - { name: OPENAI_BASE_URL, value: "http://127.0.0.1:8787/v1" }
      volumes:
        - name: sidecar-config
          configMap: { name: guardrail-sidecar }
        - name: sidecar-policies
          configMap: { name: guardrail-sidecar-policies }
        # Each new pod downloads the models. To avoid that, mount a volume filled by `sidecar models pull`.
        - name: sidecar-models
          emptyDir: {}
        - name: sidecar-tmp
          emptyDir: {}
