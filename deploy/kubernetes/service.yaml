apiVersion: v1
kind: Service
metadata:
  name: isoscope
spec:
  ports:
    - name: http
      port: 80
      targetPort: http
