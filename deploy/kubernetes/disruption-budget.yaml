apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: isoscope
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: isoscope
