FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt "/source[postgres]" \
    && rm -r /source \
    && useradd --create-home --home-dir /data retinue

USER retinue
ENV RETINUE_DATA_DIR=/data RETINUE_URL=http://127.0.0.1:8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["retinue", "serve", "--lan", "--no-browser"]
