apiVersion: v2
name: shop
description: A small shop with its databases and monitoring, to test on
version: 1.0.0
