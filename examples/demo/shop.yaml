# The database that source.sql fills. `millrace apply` takes the three values from the environment.
kind: Connection
name: shop
type: postgres
url: ${SHOP_URL}
user: ${SHOP_USER}
password: ${SHOP_PASSWORD}
