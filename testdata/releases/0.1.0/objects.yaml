apiVersion: v1
items:
- apiVersion: v1
  binaryData:
    failure.json.gz: H4sIAAAAAAAA/ySNu26EMBAAf2W1NUI+MHYgfcpr0l5jr9c5JPAiP2hO/Ht0STfTzLzw5FxWSbjcOiRJlVPF5YW5JVzQWjsOOmjDSlOcguPJ2GHUgzZ2MDoq7+eP6Ij4xtZHM/tgaAwzTWq0Rins8MjiN97/muzK+4Tf0jLxXeqXtBSww51LcT+MC94F4rox7K7Skws80PnCqfZUzgfCmuCUre0MwVX3CUerUJ//9obMHUgGkpyZKpSDqS/SMnGP13X9DgBV8aM87wAAAA==
    failure.json.gz.sig: 1JPnVzJ05A8j9fPqNDgX2VprXfyHMsP7jGQ6jRBvAE0mJqYaBU6v5IEehNU9ZKoMH1e5ASNEH3Q6FmPpidraAQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/failure-of: 777324d46e04cf5dae5672342467264f0bb98facce1e7bf69bd6c3d9c5037600
      tracegate.dev/owner: absent
    creationTimestamp: "2027-01-02T16:53:19Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: absent-53ee4a94cc
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: absent
      uid: 73cc890f-d0b8-4b1e-9dba-04da9b657f64
    resourceVersion: "267"
    uid: c4389620-463f-40c9-96b0-be6fd615fdcf
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/6ybXW/juBWG/4pAYIEWUAN+nEMeulfdAr1cFGh7leRCkelEGEdyJTmzg8D/fUEnmQxJ2eQKk4sAkU0+Ol/vISnllb24ceqGnm1Ezdqhn10/s80rG48927AHh67lFsQDcd64nWxANkiWAEjz3QOCa7SELVjzwBF0s9uR45rvWtXuGtOwmo1uOu7PU764cdu1M9uwfzXd/vxRM3ky+819/dU9NS/dMLKaPbtpah4d27D/9fvui6vmJ1c9NJPbd72rz3+Nx76avnSHqbpj7VMzPro7Vj243TC66o5NT93hjlVdX0n8pRp25yHz2LRuqv7yMdGm4r/89e/V5N4/qu7YLIDfsbpq+m3VbLfnYe7F9XM1D9V0cO1Ns98PX6vubcb2qekfXdVNVefdtnXbG1azbffopnnyBk+Hpp/YhhkFO9u224emfVCNI1a/ffS3edg239iGKQ0PO8KGGkNOomWnmrmXbuv61vmJ3u6dbSTnNZvc/4/+g4ltsGZD2x7H8f1vg/wcxN3HUFGzfnhx+/nbj9P4b7lp7p6b2bENv5FYs+Ph4MZfh2O/9VcUECp9qtmHt/774x3sun7b9Y8T29y+svnbwYfqN/fVm+Ve3Nh5Gvv3OLy4Pgjnz4wc+3QE29yy0U1ufHH+6lN3YPfef+dMfk+P8wfN+N3cD7v+836xZu735vmw9zbenhOB1Ww+/yLy041u38xuyzby5Cfvh+Pj0z92sxu9Y7/7mKhmX/75YwDOAWvG9uk8lvPTqWbPw9bt/bgvbCPrMLqLDm+PM9vsmv3katYc5+G5mZuz86e5mf23bl9Z13dz1+zZZh6P7lS/st1xPnqDbz9ccB9e/XBZdPnNf/6a67fT23Q1a9rWHeauf3yf3/tg+/iO3o3DM9vwms1DkUF+8rcx4m2MWgjXxyQCc5N4Fw7nXP+Y5DMb/vQs6tosS7fiw3MWArZhzXbrtuxzTvV2Z/A559m7n7d1KeSn+9P9qWbtcXzxX3tlh6Hr5/eC+zApkAJVUvjix7oXYdGL06n+nFwGk2M4+VsJ5ebnN4msWCtQ6gCkroO0tFrlbeE3yv9AAlRckwmAkAEaNFTgvSXVJCAjZEDD6zTLhdGLMBnCEsvIAlkbsHSOZUFjCWzZl6S4RAiIJkcEklhiniQ0IkkXoy2oMF3oOpGsJTQlNqbRMwJAhvbZjH1GES2HT5V41GiFYXIKfr3urBEGRBExNc8QUUgT16vcaktWltCkkUZSjNRGqzBFRUZXrCYloYiYxE8rIq5CXEZdrBWaL6cLRAHkRtvEp5qENJGFGX2xVnAuSpDLNaGBZOzUnMhYDroMqbXWJrFSGCvD9iByWkPWmiLHpnFEy7mJcDmhsUYJWsRhhLMgRJqoUise1UZGaaw1AmQR0hhjUiTnlkJtEzm5sdoaW4TUSmCCRGMgNFLm5MZqkmXENIyIWobqJnN6Y62AZT3VJbWBpOOeKHOCY31bLEIuShxqrXnY8mVWdCyHMqTmlFQjgsEoilnJ8dVYBEyjKK2RkUuzcuOHLOJMHMUEh0bwKGlyUuMrURXhtJUqWvV6f3IZLRFlVm58JRYh0UqdGCkBeLjQkFm18Z2xjJgYyK2KGr/MKo2vxEUcRSE0SDrpi6iUNqGFKis1vhKLkItNCoVVFHYNlZcby8usROJ6wbFIPELm5abMxgQGVlKUpiovNNYsJ40t0jYB2kTIrNT4aixCajA8LQ0upY1cmpcba4qMRCMgSVXwi6OwD6u84lhNRX5Nw2isiHF5tbF22aciPsgzXJpE4cCS5Rgy83pTzFxcawARj5kFomPLzEQNIjXTGMQQCQWiU4pMcNpguNuAAr25kKoiOJnhN9Kvu9JcJUQMmzEUCE4xU1i+kLBIEEo5FOhOKRORRHLSAFpDtI6DAuEpZiY8NBg1ZChQnUupI0v6FRjgkZ5Dge4UMxdWjqBRqXAhACXaU4hEVDJBoiYbIUukpxSZeBXIYNg/4KrsXNC46PhGalR8wZ/AbRhC5D8DloBQCwjrAeVPsGrBfYLLUEIRVrgPClbBAMSj/SHqFaGCrFEKRFjcSCtSIj5IQNIy7UHADYUwvSYlElgCksZiuI7Qa1JClyx0QYE0Ya/Ta9IigaVWSaXD3bQ2K0DxPhOVWdAmKeMOrtdoBZVIr6Q4Cc2acFHWg0JqHkqFWROqeIOA/rlI4kFBIlrkmTUlnMASECclw1CZFaGSyaJOiXRbB5xsJIIkVsBEwVEACGVlmPC0IlwpKzWKaxuBVlSWTDqwJJOu37hQobLTCsVNWTFHWSOjYwZakxZxt0cCmSY71zw66bMrSjiFpVb5dA9BuAKUNEapUxFUFig6+bZrYpU0LBQ82b8oiwBhZQnOfwYtIRFJCmXwfD9/mpS0LAnpqaUiG20fBF+hgzJpW2BEkoeK/HlnRFuT9Ukv0UTJgkZZrkS4zhDXH+KV0lK7uLExaU3eJ91EilSiFAnUUcyuP/JZpqmkpYBUCwkipY4S//rDkAu0ROe1sDb1pLQ88uT1ZwSltMQuAxC9zyGuH2VfIOWl3kiMlhri+vnuBVIiv+J87BzbpaSO5OP60ecFGpQsRJVR0R5ZXD8TvABLNRjMUsjivL9+bnUBpgt2/8pIioN2/SCnFJZYpVFHp1Ti+tnGBVIiwcLwVBS1VtEptcA1TkxEUWhMdv9KA0XPbcWaXblKhFFJSNuLRoSopNfsl6Fora00xEq1ZhsLiVKphfMv5R/zR7AVDQYSsQKEhagpGa3ixJrtJSSCBbDQYPzZbZT/azaYKS0hoebx+ydrNn0AeRJQ9KRb0IrVImDeJmVEuGERa7ZhkNcplDpevK3ZG4HJkwTGa+01+xWgvE0cRaSGdk1G2Kz3wGJ0uLHwRnyeVPz+++n+fOPz2D0c527wL/Pfvn437PNF4/M/JfRV9HKvx7TDNLMNP9XBsLcXspdHicvD3l9rfh/3/lb3hZH3p9Pp9McAsE66xN4xAAA=
    result.json.gz.sig: NYApg7Ryrj/ZltAYPuG54RVKQxa0SqG7/L5PUd2kKHQtcQpyhJELjVGfcIpoxhE6BDDKS+PEIHogs3gw9EgVCg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: canary
      tracegate.dev/result-of: be5ec0941b800aef2a42a589844860fb54ea624d497b0546aff8e060fc3cfa7a
    creationTimestamp: "2027-01-02T16:53:20Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: ConfidenceCheck
    name: canary-6d6e38a3fb
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: ConfidenceCheck
      name: canary
      uid: 3b4c2416-b1c8-4019-8e51-10b9543072d9
    resourceVersion: "289"
    uid: 45e5eb68-c066-40fa-98db-af841033eaab
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/7SaTW/cNhCG/4pAoDchmA9+7q0tei166M3wQdZyvUK8kitpnRaL/e+FZDs2J0mDFKOjRJEvyZlnSI54MU95nLqhNzusTTv0c+5ns7uY8dybnQnJB0c50wFyQx4scrCJPGJj4Q4ZGRKQa6i9syGDu2vwcNgfQsj7O2I6mNqMeTo/rE0+5XHftbPZmT+aaVqLmmlRNr/1w/n++OfYtHl5f8rT1NxnszM/H+Y8VgRQzWthNR9z1R6bvs3VfGzm9bnPf8/VdBw+TdU0nPJ87Pr7qs+fqm6qmrk6DdNc0Qfin+qq6feV+2kteHgYPuX9B1ObfXefp3laujg9Nv20jJvtIbXt/q5p77jJ0Vxrk5+6fe7bvHz33BuzI4DaTPmv81IwmZ2tzdC253F8eY5LeTv0h9eqWJt+eMoP8z/vm4Ha5GnuTs2c14fz42MefxnO/d7s4AMQUQjX+kX195z3eSmoTV7nbZ2kpbnPLcdYm4+/vpddu9mM7XGpSQDXa21Owz4/LPU+mh3V5Zja82x2h+ZhyrVpzvNwaubG7G4uZpqbeRnZzcV0fTd3zYPZzeM5X+uLOZzn85jN7sa0x2a8z+a2fDvmKY9PX7yejt3j87vc76fn5mrTtG1+nLv+/qX929rk/f2L9GEcTusMzIPs+9r2WozPxbyYbvXq12594/tlDoa12uv3rx3+RgV+rmDfBNahlF/fXm+vy3yOT8ubi3kcun5xtps386P0oe97DL73GCw9Bq/X+u1L+vHG/9sdU0JHvtBgbY1gLYVSw2preBuBbKHhtDVcQIyp0PDqGpAclhpBW8O6xFT6VVTXwBC5tEfS1uDI4EoNhB+n7zsijh2GUuR/IP4dEYpoXSmijjqDR4qliDrrFH10pW+hOuzkU2RhE3XaydmAwibquJNFjGVoRHXeiRKg4EQdeMIIIEaiTjxBBKBChNSJxxRj4FJEnXhM4KCM86ROPEaKInaROvEYXBCrCakTjz6hCPWkTjx6BlcGSFInHl1gQTypE4+OIInpUicebZCLFqkTj5YclDZhfeI5Su9ifeLZgithZH3iGTAJEX3iyTuxxrM+8cQIpXexPvGYorC7PvDog8CE9YFHjnK29IFHBLFmsT7wENmWHmz1gQcXSwe2+rwDcywjl9XnHRBCaXerzjukGH25IbLqvEPywZbrolXnHZINKGyiDjwkCqHcpFp14CFBEsBbdeAhJkQxEnXgIQbJiVMHHqILVIYupw4jRHJi1+X0OVmy+GIk+i4cfPJiJPreteYFCxGvb/hA4EoX9vqG9ymK5KPXN7wP0oW9fljxNmIZ6r0+8Z4ByukKG9gErDjFB32buBhTGYWDPowucCoDZNC3iXMkcttRfUsEjpMviY8b2IQgiZHoc+KAXblbifoB0qYI5TY16hveJhLH0qQPo10WlFJEf3NnPXE5XWkDm9joyrCCAPoqnMQij6C/r7ckIiSCfvSyKJMFCBt4MVjxuwn1/6AAJxY/MlH/xwNwZHF+QP18PXCw4iiE+mluYC+Nr58cXkKxyLCgfroT2DqRJET9LCEwhyDMop9cA2aQP9D0k1LAxGKDj/p5FmCUxwjcID3BEESqEDc41TOg2CCh058xShxFgNngoEoxipsMuMEhkiKKPRJucMCjYOVYvH7gJ5/kD/oNTl8kcnm4weGLXLRivjY4GJGT4Ef9rRjZgGLN3+DQQhajHMsGsLDMHeEGm31iTMLF0gbGpyAurn3l/qaCynJb83q7dngeu7vz3A3LrdKby+dp+3wXsV5usPbVl/cGl9rTbHbrdcN31V6uJL7U+9qFxreat9fr9frvAHMIyWbiKwAA
    result.json.gz.sig: 4Gg+QqK2eWmtryVaVmDD0IEBR/jmsFQ+gAkHOJ8WRpTYHFwb7i5UaORO1FEuLWhGRzA6sYIi0rWLmZySGunjCw==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: enough
      tracegate.dev/result-of: 796752ee2f0ea2604137492611a40b131309025a2cb47e05ba1ffdf77edb232f
    creationTimestamp: "2027-01-02T16:53:20Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: ConfidenceCheck
    name: enough-4e71aeb3a4
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: ConfidenceCheck
      name: enough
      uid: ab01f651-a628-41e9-b128-fc72cfd1ba58
    resourceVersion: "278"
    uid: a2eee966-859b-47f5-8f86-b8918d3e552d
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2zPQU7DMBCF4atEb22hOHES21sugACxH8fjEpTGlSeFRZW7I1Ox6/7p//Ru+OYiS97gtcKct523Hf6Gct3g4Qwbp+NoDVvqku1tlwabrKM4dBQcsRuinY1OfaJAczelZFoOdnRmTJqgUFiu6z3JJBXCS8lpWTlC4cwidGJ4vDLFhpqdwspNTk3fDk3JP/IEhbicWHapka8cBB5jCCa0drKj1jboCYfC5Z6tq5TLmXZ4PL99QEE+6VKN9xqHQtXl73EV4Pt2+Eceto/j+B0AXv3GUCkBAAA=
    result.json.gz.sig: xaJzav+7O2dFBzMvU6cC1wBnzKS4X8lSFmAfyWjRVAXLcR1eWWmAzz3SQqT1rodE5qWttJFIepCOPE8P2t8YAQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
      tracegate.dev/result-of: 94e491d684e8a2f8382f58f89ad52ab9ae95d8c41f3fabac27ff40eb86946f1a
    creationTimestamp: "2027-01-02T16:53:16Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: jobs-3779c99ed7
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: jobs
      uid: ff2c3d0c-4b89-46b8-8c76-7834aa0884a4
    resourceVersion: "222"
    uid: 2605a8fa-9f7c-4695-99c5-66c10f986dbd
- apiVersion: v1
  binaryData:
    details.json.gz: H4sIAAAAAAAA/6RUy66bMBD9l1l14UZjGwgg9Req7m9ZOMSkVgnkguGqivzvlYESyEM3zWwQHvnMOWfGM2foddOauoKUM8jryurKQnqGuhi+jTmYClLYxyLSUutCJpyHO70BBntlFaQg1BbjAPMgKORWJAUwaHRvpqSOwV5bZcrW57P1CdK3M+R152kGyl436qAhxU0UhlsG7UnnpjC5sX+GYBRtfcZcleUg8tTofMqOGwy2EYOC+5uYYMLANp3+UbfGml63kIYMClW2yxBHHK991wc1xYSPDRcXQXRslirWUpNYRldS+SOVfBTIn9F2q0x+pkwulfHHonCq040MvC3RkzJClzFoP7Qeu3pSjTpqq5uh13nZteO/cAxM1avGqMr6M4O9aa2qcq/YscfI4Aopl0jcCM9fNPq901VufB/fztCrsvO/Z3jvdKchhQ+9AwZWtb9bSOFnhyjzbxzBMegqMyjCode3UG3LBfQLR8YRswWSP0LeIdUcl6QhA1XVR1XWnT95L74sjdl11tTV6EbZMeB9jH7YTPbP7GxxdnOVmkFv6lJNWcNZ8GxwAg6TsdCEayC6zLG1pNHfXUkXy3Oxnpd1adIMFp+JW7iaG/U/1jLHQO1a26jcRyFdWB2rXanjvT4IBgfl1yRuEJMgETLkMU8k59vAsRl2XSt5gXGBUcyRB8hlKGTCGezqrtp72skKg/aXajzubdyUMma4kWIbRwnDDfJIJjJjcKz7Se2QYWjiSTf5sNe/hvhcHsfu44OQiCfySyK/JPILIr8g8nMiPyfy0+hpaKJ2YumInSM+HOK7JY4NcWqJS+OFncWXO4eKf0H+iv+F6q3wLzRvjSfyv/B013gi/wuDu8YT+Wn0NDRRO7F0xM4RHw7x3RLHhji1xKXx9M7KXOac+zsAJ6XzjMcPAAA=
    result.json.gz: H4sIAAAAAAAA/+xXS4/bNhD+K8QABRKAMUjJsmUFObR5oEHTXJLmkN09UNTIZiORLkl5u1jovxekJUu7cLKb9tic1ityHt/MNw/ewgGtU0ZDwSlIoz1qD8Ut2E5DAelyw7JabkQqV1wuy4qXdZmzlRB1vcFUJlVaZau05jKv8kpm1SYXAuukqvIy4TIBChZd10SVB7SVkh4KeCNUE4+EC5bhPV5/UqYRXhn9shHOAYUWnRNbhAL+0Mo7Ymrid0hkOCZ/ddjhi0vY7rtLIM4L37kXl/Dm57fvXr+6BOKF+xI+POGMcsauLoEIiyRlQU2aZuRJvtisfnpKidgKpZ0n2mgkSkcbrdJYkcZsn5PGmC9EaW/iAf4t2n2DLlw8GqXEWNIo52fOKU2ElLj3WBFVE+WJckQb24pmARQqtUXnXYjIn6Z0UMCqLJcly9f5ivO85Gug8eSZN5W4gQJEXslkUzEmlvl6nQvoKbRKK70NSkSzNVb5XQsF/PY7VkZVIX57YUWLHm20JJvOHX8vewoOG5Qh2EFEIwIF4b1VZefRQXEBMb5AIcYRriiI0nkrBpnbu7dvQYs2JGqUOoimCycJhRBdKNiCsU3W09PNo97pZjrd5AlbUyhNp6vgypBACm4nbLh6wRarLFtTtkiT9YayBeOrZThH7ZRXB+VvoGD9VU+hC8SBImVZ4NpBucF73bUl2sj4mOqPKrqfsGT9jPFnLPnIV0WWFknyOYbaaOWNDZKjxjQbRE+0/RDcC/4HdyhovI5Efmm6UE98+hIx3J6Q3w5RKwKXgcKRVqFGIpdPOShOXIY5MgpCm1Y0potA+ysKtVANVu+MCVJHw6+EFw+A3Avv0eqghYI2B2z8zQwxo4DOq1b4AJJCt9+j/SUk6Yh5ue4pKH0QVgntB9TpyDSshi/J7NIxDq3wcjcPwzWWM9CXHWOpfMFZ8NF1+72xPliMFABpDmhjkxi/jPag8LbDnp4xgL75SlRn+iO37ujf5OnqUfrPAEDO7gM40mQywOe6a9E4DLls0VslI03O+LJHqWolI+N5oLgUTRN/7i3Kge6cQs2h4H2sNlWJsYbnCvNNln2vwomFaRaUj5Xg5oWSDYUbIHO2zCjIWVkkw78P1MS5XH21Aug5Pd/IyaAou1NJWX/V9xS+4D4OQ4fxj7Fqq0LPrPJkhSlinW44z0oMbd3JHbYiXJOm6Vp9tjNK4XFr7M1Ez3sN8X7fCyRoRIkNFGNrCLS0FsMgvYA3b9+//fDr61dwdWrrgfwXj6mnh0viikIpHDZK411gg+Qoc2pbo7fNWCEUrLm+m92LoQJP2aQzFCdScXYnlRdDCqd+cFYq+YZULEI69tVJJhu5G+yEqh5b6JCkEISbT8GPCCM4PxE8uhmtTN8SdlJ5LIfsqLGL8yvrA64T+PuqJoBzhaeTCGI6edjQAPexIrOoTiIpY30cqJXwAgpIxJrlSyaXyzpdJ5sa/tt4PS16H3dIxiZIpjlBniRxbXtKdqapSG0sSdlxk2MZiT5SUnY+fh1qgwhdkYycSvp4LS6B3hhS4zXxhgwNEcPy1j6Pex8RYfEj18rviPCkQeE8yYMxFHK3gB+b1/duXj82i//BZnFu+M9n/+DU3ZX427P/X83snkJ4sgU9jdlCMX9IjU+vcy+qMf4RGKSYrNI029Rrjkm9Dg+yYYs+/0xYpAlP0mWySj7DND143/d9/88AOjSZbWIPAAA=
    result.json.gz.sig: 1aYqwD+hK5PDKQCWh3wMXTLiTjQpX1PN63KjXLc0m122/pL5ut6dJUd1LA+4AzWFdp15TXELGD4F9AiVpt+AAQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
      tracegate.dev/result-of: 34905fc9a3c61c4bd1bfb806aaff9e3c2d3d563f1c8d8dc5d98aaef2dd8b21c2
    creationTimestamp: "2027-01-02T16:53:21Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: jobs-dcd02d3f45
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: jobs
      uid: d89a37e0-6ef3-4d73-b1a5-53b25fa9b4bc
    resourceVersion: "301"
    uid: 7d8614c9-a1a5-4fdc-a99c-c11ba1d8e240
- apiVersion: v1
  binaryData:
    set.json.gz: H4sIAAAAAAAA/4xVwW7jNhD9FWJOW4BrkJRl2Sp6aLstGmzbS4MeNs1hLI1sdinRJSkHgaF/L0hLlt1kuzlZombmzRvOez7BkZzXtoNScqhsF6gLUJ7AU/qxTu90ByXUa7WijKjJNlLmW1oAB1/tqcUYVlnTt52H8uEEHbYEJfzTU0/AocJAO+ueoQyup4FfAgL6zx44bG3f1TFVCi6FeBweORjckoESfMDQx6DKOkdVgPIBfr77/e6PX376AI8DB0+GqkB1Qj5DlvBEW+Bj/RL+6oXIqu+kgIHPMRTMVcy7ERsi+BY9Gd3RLbExc8rhU29TtyY2ESlycPYp8jnBEU1P8XGEu8DwKxYc+k4HD6UUYuDXSWcec/+vZqn/ySIpUtb3d7/e5OQcjtoaDBHn3HOD+sIgDeH5z9hHohGbL083bSaU+UyJS0lt47jyc8XeRYR8iLwu5P9baiZ4XfDyJZGYv3wdaKT71pSrqc4pmRDDEBesxoBQgsJCrJeiWi6brFCbBjg4Ouqzck7Q9e2WXNJQqzuq73XSgBKqeC/ke6Hu5arMs1KpTzBwaMl73MWI+z2xaYeZ7o7oNHbBs3eK2YZl37C9NTVrrGOZEOlI5Cz1yNm2D+l01AbDrmY5w862aGzvz2EMHbFgLWvoiQXLjmh0jYFY2FP7LYvdMmTG7tiTDnuGgRlCH9g6ghFW+yj0Vne628XxoNlZp8O+hRI+/ka11XXUwgEdthTI+RhUmd6fn5cXiaZBwceOoidgCE5v+0CvCOuRA259cFiFcbg30S/8ZZKL4rDDaFViIcQmf8VopshsjpRKFC8diIPfY9qOB7FY5XnBxSJTxYaLhZCrZfxOnddBH3V4hlKkRRnVkUUlHDAEcnHXMg6dPZIJz1fLJTiQD7rFQOmlPxzI/RCbiD0JuSwGDpdl+NH20ZKzaZJUjyfqKug8mhZDtYdydrkvOyH4/nCwLkTERBEqeySXtnI6mfBm634B8CUbvamfZndTf7POVm+q/wqB5Ae3APFWrgHkde0GjU+W1lJwujpv6MteDlTpRlfpRmVUd4XGpMeDo2pUuuTQSCjlcOsol5vNx9W5asqg9+OFyfF1XORpH9/Edga4CDya1+MwDByMtZ9jHWN3UMLfduvfB1vjM3Co9Y58gBJwXVdqUwuBy3VRrBGmGSWVQUZqlWX5pikkqaYogENHTx9G93vpY4tMSZUt1Up9gvnfQw7D8O8AmIh2+FMIAAA=
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs
    creationTimestamp: "2027-01-02T16:53:22Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: jobs-set-00e83f520d
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: jobs
      uid: d89a37e0-6ef3-4d73-b1a5-53b25fa9b4bc
    resourceVersion: "302"
    uid: e31393b0-c187-48f1-9838-29666634d4f2
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2zPQU7DMBCF4atEb22QHSeN4y0XQIDYj+1xCUrjynZBqMrdkanYdT/6v3lXfHEuS9pglYBPW+Wtwl6RLxsszMyeXDhoLePMczRKkR7VqJ0fDsqrXioOQ4gjyV5rF5wkxyq4yTmlWBkIZC6X9ZZkKg3Cc05xWTlA4MSl0JFh8cIUOuoquZW7FDutxy6n7/IIgbAcudTSIp/JlYeaAv3Agkzw/RykpMFMkyHsAudbvN3GlE9UYfH0+g6B8kHnJr01AgLth/K3uzmwWo//1N32vu+/AwCVHLxRLwEAAA==
    result.json.gz.sig: csvgRKWiynCMh1Np+bDvRtT8PwwiC2SCZxscohZ985hM8F5AOTm1iK/irRSQbYTExLixBqWQ/2X1rEUwQH+bBg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: jobs-today
      tracegate.dev/result-of: 89ecabd6330f9e9f811a35153bc461c1201ed4df5a0233bdb0abe1db7bb11e18
    creationTimestamp: "2027-01-02T16:53:17Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: jobs-today-e746e77cec
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: jobs-today
      uid: c89cad68-3f3d-4d79-be56-4d992f065948
    resourceVersion: "233"
    uid: 66ad09d3-1e20-46f3-98b9-680a074d5166
- apiVersion: v1
  binaryData:
    details.json.gz: H4sIAAAAAAAA/7zNsQ6CMBgE4He5uTG1CkIfwrgbhx/6Q5oQatrCQvruBoLGuNvlhsvlvgUz+2DdCH0UaN0YeYzQC1y3pbe9HaGhiLqCVHmsZalOyhwgYCgSNGR1VqYxbaNkW5dVBwHPs91Pk4DhSHYI6190T+j7gtZNK7ORM3vqefOjn/jmgo125gAtBToawk+1jq7c094o+Z59lTKJD6JyIKccyDkHUuRAyhzIJQdS/Q95pJReAwDdzKt3oAMAAA==
    result.json.gz: H4sIAAAAAAAA/+xYzY7bNhB+FWKAAAnAGDRl2bKKHtoUORVB0QY5ZNcHWhrZxNKkSlJ2FobevRj6b5062GyzWaDBXmSIpOYbzu833sIafdDOQjnkUDkb0UYot+A7CyVUzVxVczHCybBWsihQFmre5LJuRrKWommykZjnuZTFZKKkzEf1ZIzTfJiPJiorMgkcPIbOJJFr9LWuIpTwVmmTtlQgZHiHmw/aGRW1s2+MCgE4rDAEtUAo4b1XFQYWlyqyuUd1w+ISme8Msqtr8BjQr/EamA5MmY26DaxxxrgN1mx+y66hWiq/wGuYMWVrJtnKeWTKI8sFcw2TQrCXMn/xijO1UNqGyKyzyLRNOCttsWbGLX5ixrkbpm10aQM/qVVrMNDBEFXsAmfOM6NDZBvSNS7xdq+wtkxVFbYRa6YbpiMpa51fKTMADrVeYIiBjBRaZQOUMMlGzbSqarJ/prAAvtt6HV2tbqGEbDyaN0WuCjUpUOZT6DmstNV2QWKUWTiv43IFJfzSRQccOqsJQgpBll/rnde3YLvVHH3yf7rre70iq0shJ6/F8LWQ74fjMs9KmX1MGM7q6DyB3JWYPj068a+l8gil4GBxkzz6xnUUWMPTCgYor7Yw9+4GLZRX8BBfAodrCEvdnvm99VhhfeFsRegvT0uv2M9sCDO+R98rlx2NlAsOB/+SalEAhziiRwGzfsahUdpg/btzN+Fwq99UVPcYT9u18lrZuEcsOAQ0WEWsTysU2YRKSWhImnXM4obhGm1krqo6TwkSurZ1Pu7tXy2VrZC8giHqlYpk/oEQOYeubdH/6jpbp6UsG/c9Pwo/GeWLhjy65fFQDw7ZuXDnjkcT/sBA+p6GPAfd3fbxIA9WPF730Q359Sn2SJCHK51n6jdabPbQL6j9RK+rVJIrt0afWtGw57A+1LhwpwRSvQj7mjeQOYfqvOal1/9zwet7DjfYJmoQMP04rxeaurdUqsmVHA+nYiwzWVNHC9USV4qOVc50KzKW7YzpT/XuvgJ3FoaHa3xFiboQS3eLzJnYB5SJ+9S5mOgXdPksVf9Tsl0Qe9jbS50du8iW4rKlZH5rVCRepT6l7kzBKAZixO9/zDi02lqk/sHhxrpNCt8dZuJxyfjk9qVuYdZzmKuARls8i4CrQ7OfcXDNnzsFo++QQ+M8RmfqlC3ebUi7LayV6ZKiALNjqEoh6H7z2w+0C+UVBRZh1ioqKEEUI1nP62ouRTUdFw18G9050dAlsoCRKGOR2GdgS2dqcr1PJHLPJWOiqzyRTeKJu868o6/0bvFT3HM/RjwzMcSw54QqspULkWWDbPxiAA+gdM/U4plaPFOLH49a3GEW57RC9NSUaSYlScYtoDwbEQ9j5aVZ8VAb0ggIWTbB4bjJpZhmYlwJOI4zl+fAgRxN5VCMxsVHOExCdIPTdEjvW4iuTbWmOvGg0305UOX/wwUd9ZqKvCBRJny2RIfe4ULtV1IepWN3FkXPjyDyKUCypwAZ3QURg0n+NRbL/22yYX4PUP5UQOOnApo8FVDxfYHofwaPf3doK/1t08OJPuUpW/ZErLx6QCH+sozLLPTs/Kzv+/6fAQBjeIh5bhQAAA==
    result.json.gz.sig: QHREhBo2C+/CinRJGTnJwp749veOPXeKJRaU2gjs62LkKznBWbir63WtQFhsdZ94HWYo5AvfrGBYaQ1uXn+jCg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
      tracegate.dev/result-of: cfbacb04e71da288e28abf52df42d20ff340b5522877a2254d76e951547a3832
    creationTimestamp: "2027-01-02T16:53:22Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: spans-d42f42d5eb
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: spans
      uid: 3c2c2d67-e88a-46e0-9ceb-9b9e2afedd00
    resourceVersion: "314"
    uid: 7aec468f-55dc-417c-b57f-bdf8ff3925a4
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2xQy2rDMBD8FTNnURwrtmRdS3suLfRSSpGldSpw5KBV0kPwvxfZyS2nfc3OzO4VF0oc5gizE3BzzBQzzBXpHGEwdkqRU4P2rZT7vtGuU7ppd0621Gg9tNqTU653vibZ2s42Vu96qxtFg/KyhUAiPk8bJVkuQnhL8xgm8hA4ErM9EAzeyfqqqesqJ+uIq3msurqu6EIx8xMEfDgQZy5MfLKRYaDkfuyd84N1g7SksQicNvICG+d0tBkGzx+fEOBfeypKr5PNEBgDTX6lWxVhtvgTiq9VFubrlnwvBT8Rr29K8x/DdHUtthWGaUqxYu8THziH6PLLrSnvFzz0vSzL/wAX62gtiwEAAA==
    result.json.gz.sig: OcZSj0QwP2CtLsgcGvfp1cUG6tynIM9mHvre4X8HN1z7vvWHKymZO1NiUi4hK3a8o78NEhzlI0zLBHUt3KxqDQ==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
      tracegate.dev/result-of: f677ec7b8d5334928c678251c35e288b58dec7c9cd0e35a6a2a819a827eb7d35
    creationTimestamp: "2027-01-02T16:53:18Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: spans-d62ff789f1
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: spans
      uid: af5d7456-40f3-49ab-b46d-2a609839e8e3
    resourceVersion: "245"
    uid: ad6f67de-2f5a-4058-a0e4-11e89ce9f890
- apiVersion: v1
  binaryData:
    set.json.gz: H4sIAAAAAAAA/6xU24rjOBD9FVGwsAvqINuJOxHsw17YD9hp5mGSPJTlcixalowkJ9ME//sgp53phswN8mJj1/3UqXOGI/mgnQWZcVDORrIR5BkCTS/n9UFbkJAjNivMy2wjyrzI6wVwCKqlDpObcmbobABpB2NGDoEMqUg1yO0Z/GAIJFjHLJ0YHclG5pQafICRX807UC36A+2A6cDQnPAlsN6ToppqVr2wHXgK5I+0g7dxyg02/r6D0Op+B3+wP1n2Pu016k3exhnjTnPeufD7uBvtvA+7VLzVy7XkjXYuUd+c8VYv84iz7TXrnk8OIS0gtNgnkP8zGIFDh58/tOiTbSsWYsl//Nhz6LW1aWeCw7N1Jwty+1oT+DxTWnure9iPHCoMZLSldwzYQuXdM1nYc3DN/5cGox+IQ+M8RWfqiWvenVJ3ZziiGZLPFlLIYHUMIHMh0nzVy8dkBblNxEo1a4wIEsR6mddVrapcqE25bqYGj/rC5DPYoavIT3U6bal+0l1CJxf544PIHkT+lJVyVci8+AQjh45CwEPyeGqJBYrMNWzNJnRZ60ydGONZLkQypFf0qChwhrZmsSWmWrSKWGwxTt+WPkdmne/QMGeJVZ7wOTAdp8VH1rkQWbEoyt/SIXXaantIMKI5OK9j24GEv4bo4C0iHLQ9otdo4z+JEiDXX0/t659XUnz/8jiEoe+djxPWPO3ZqmmTFKLuMBJIsRBixWHoe/J/u8EmaixEUZTjG87/0t3ereqtq7/jSNeOv3n889D3rHoDyJuKc7eSM4rXce8O5M+q3d1HmrG8y0T7X41IkhK9VpM2K3ckP8lLNnI4amcwape08jwft0iqij51wUEZDOH1nMU4jhyMc88pk3EHkBB6tOEhuhpfgEOtDxQiSCjKZdWsV7jGxzXlqw3M2jBpIhTFI2Vls8rFphClEsDB0unfi5zeEMZFvtzkmViW60/AoUFtqAaZjeP4ZQCkqCTANAgAAA==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans
    creationTimestamp: "2027-01-02T16:53:23Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: InvariantSet
    name: spans-set-0a5be1f570
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: InvariantSet
      name: spans
      uid: 3c2c2d67-e88a-46e0-9ceb-9b9e2afedd00
    resourceVersion: "315"
    uid: 35608c8d-5575-4a26-b446-0cc55914fa2e
- apiVersion: v1
  binaryData:
    result.json.gz: H4sIAAAAAAAA/2yQy2rDMBBFf8XctVpkKfJD29KuSwvdlFJka5QaHCtolJQS/O/FdrLLaoZ53HNnLjhT4iFOsKVAH6dMU4a9IJ0mWFSdcm3py1q1WqnQm4o0tZXugmml91KWUtdSyV2jVF36JnROOVMrE2TptdQQSMSncZMkxwsIrymGYSQPgQMxuz3B4o2cL5SURU6uJy5iKIyRBZ1pyvwIAT/siTMvSnx0Ez/k6N0fLHS160JjXOPqhpRpMQscN8QyHGI6uAyLp/cPCPCPOy68l9FlCISBRr+KrlzYLX4Pi7sVDvt5Tb7mZX4kXp+V4i/DGiPFtsKwSsrr0q3jB87D1Ofna1Hf7rjre57n/wEAPuPRRJEBAAA=
    result.json.gz.sig: 59izEEuThuih+0CJqzYSXCvocxUqcR9VMeDghCFiJ3irgRbHZ3jgB5UNdkT8IJt0z6fI4E6nhur84TIyBAqzBg==
  kind: ConfigMap
  metadata:
    annotations:
      tracegate.dev/owner: spans-today
      tracegate.dev/result-of: 6b2a91d1729322fc56e3e963bf590dd001037020482271d8fba2a5725f01d303
    creationTimestamp: "2027-01-02T16:53:19Z"
    labels:
      app.kubernetes.io/component: worker
      app.kubernetes.io/managed-by: tracegate
      tracegate.dev/kind: TraceLog
    name: spans-today-bec7cd843f
    namespace: test-xdg6d
    ownerReferences:
    - apiVersion: tracegate.dev/v1alpha1
      controller: true
      kind: TraceLog
      name: spans-today
      uid: 0a372e1b-9190-4e5c-8ea1-40c851b0ac46
    resourceVersion: "256"
    uid: 10091dfe-9fa2-4140-966c-ba8d80a5c011
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:53:19Z"
    generation: 1
    name: absent
    namespace: test-xdg6d
    resourceVersion: "268"
    uid: 73cc890f-d0b8-4b1e-9dba-04da9b657f64
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - absent.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:20Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:53:19Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: Unknown
      type: Passed
    - lastTransitionTime: "2027-01-02T16:53:20Z"
      message: No file matches "absent.csv" in volume data; put the data there, or
        correct spec.source.
      observedGeneration: 1
      reason: SourceNotFound
      status: "True"
      type: Stalled
    message: No file matches "absent.csv" in volume data; put the data there, or correct
      spec.source.
    observedGeneration: 1
    reason: SourceNotFound
    run:
      configMap: absent-53ee4a94cc
      failure: SourceNotFound
      failures: 1
      finishTime: "2027-01-02T16:53:20.113736Z"
      finished: 1
      id: 777324d46e04cf5dae5672342467264f0bb98facce1e7bf69bd6c3d9c5037600
      inputs: c7748c5460
      job: absent-53ee4a94cc-1
      number: 1
      pendingSince: "2027-01-02T16:53:19.886111Z"
      phase: Failed
      settings: 6c17894212
      startTime: "2027-01-02T16:53:19.886111Z"
    verdict: Pending
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:53:16Z"
    generation: 1
    name: jobs
    namespace: test-xdg6d
    resourceVersion: "223"
    uid: ff2c3d0c-4b89-46b8-8c76-7834aa0884a4
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - jobs.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:16Z"
      message: Read a table of 305 rows.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 6bb4b08786118b17
    files: 1
    format: CSV
    message: Read a table of 305 rows.
    observedGeneration: 1
    reason: Profiled
    rows: 305
    run:
      configMap: jobs-3779c99ed7
      digests:
        jobs: 6bb4b08786118b17
      finishTime: "2027-01-02T16:53:16.738669Z"
      finished: 1
      id: 94e491d684e8a2f8382f58f89ad52ab9ae95d8c41f3fabac27ff40eb86946f1a
      inputs: ab093aea3e
      job: jobs-3779c99ed7-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:16.243394Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:16.243394Z"
    shape: Table
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:53:16Z"
    generation: 1
    name: jobs-today
    namespace: test-xdg6d
    resourceVersion: "234"
    uid: c89cad68-3f3d-4d79-be56-4d992f065948
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - jobs-today.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:17Z"
      message: Read a table of 335 rows.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: a8dc29d00a48778a
    files: 1
    format: CSV
    message: Read a table of 335 rows.
    observedGeneration: 1
    reason: Profiled
    rows: 335
    run:
      configMap: jobs-today-e746e77cec
      digests:
        jobs-today: a8dc29d00a48778a
      finishTime: "2027-01-02T16:53:17.704821Z"
      finished: 1
      id: 89ecabd6330f9e9f811a35153bc461c1201ed4df5a0233bdb0abe1db7bb11e18
      inputs: 2364b51391
      job: jobs-today-e746e77cec-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:16.877486Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:16.877486Z"
    shape: Table
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:53:17Z"
    generation: 1
    name: spans
    namespace: test-xdg6d
    resourceVersion: "246"
    uid: af5d7456-40f3-49ab-b46d-2a609839e8e3
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - spans.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:18Z"
      message: Read 200 traces of 600 events.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 734f9ccdbacb3ae8
    distinctEvents: 3
    events: 600
    fields:
      event:
      - event
      trace: trace_id
    files: 1
    format: CSV
    message: Read 200 traces of 600 events.
    observedGeneration: 1
    reason: Profiled
    rows: 600
    run:
      configMap: spans-d62ff789f1
      digests:
        spans: 734f9ccdbacb3ae8
      finishTime: "2027-01-02T16:53:18.952679Z"
      finished: 1
      id: f677ec7b8d5334928c678251c35e288b58dec7c9cd0e35a6a2a819a827eb7d35
      inputs: 89c2193372
      job: spans-d62ff789f1-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:17.934765Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:17.934765Z"
    shape: Flat
    traces: 200
- apiVersion: tracegate.dev/v1alpha1
  kind: TraceLog
  metadata:
    creationTimestamp: "2027-01-02T16:53:19Z"
    generation: 1
    name: spans-today
    namespace: test-xdg6d
    resourceVersion: "257"
    uid: 0a372e1b-9190-4e5c-8ea1-40c851b0ac46
  spec:
    format: Auto
    source:
      volume:
        claimName: data
        paths:
        - spans-today.csv
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:19Z"
      message: Read 200 traces of 550 events.
      observedGeneration: 1
      reason: Profiled
      status: "True"
      type: Ready
    digest: 364bf85a8a78e259
    distinctEvents: 3
    events: 550
    fields:
      event:
      - event
      trace: trace_id
    files: 1
    format: CSV
    message: Read 200 traces of 550 events.
    observedGeneration: 1
    reason: Profiled
    rows: 550
    run:
      configMap: spans-today-bec7cd843f
      digests:
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:53:19.723032Z"
      finished: 1
      id: 6b2a91d1729322fc56e3e963bf590dd001037020482271d8fba2a5725f01d303
      inputs: 2dcd3b9b10
      job: spans-today-bec7cd843f-1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:19.191464Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:19.191464Z"
    shape: Flat
    traces: 200
- apiVersion: tracegate.dev/v1alpha1
  kind: ConfidenceCheck
  metadata:
    creationTimestamp: "2027-01-02T16:53:20Z"
    generation: 1
    name: canary
    namespace: test-xdg6d
    resourceVersion: "290"
    uid: 3b4c2416-b1c8-4019-8e51-10b9543072d9
  spec:
    baseline:
      traceLogRef:
        name: spans
    k: 2
    maxNovelty: 0.05
    maxShift: 2
    maxSlowdown: 1.5
    minConfidence: 0.95
    minCoverage: 0.95
    minTraces: 10
    onDeadline: Hold
    rule: Novelty
    traceLogRef:
      name: spans-today
  status:
    baselineTraces: 200
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:21Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:53:21Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "False"
      type: Passed
    - lastTransitionTime: "2027-01-02T16:53:21Z"
      message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
        the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
        if the change is intended.'
      observedGeneration: 1
      reason: NewBehavior
      status: "True"
      type: Stalled
    confidence: 1
    enoughAfter:
      kConfidence: 10
      novelty: 88
      searched: 200
    findings:
    - baselineShare: 0
      event: charge
      examples:
      - t140
      - t0
      - t88
      message: 'the run skips "charge" before "ship" in 25% of the traces (baseline:
        0%)'
      related: 2
      sequence:
      - reserve
      - ship
      severity: Proven
      share: 0.25
      type: New
    message: 'Unlike the baseline, the run skips "charge" before "ship" in 25% of
      the traces (baseline: 0%); see trace "t140", and add the event to spec.allow
      if the change is intended.'
    novelty:
      estimate: 0.25
      traces: 50
      upperBound: 0.348536
    observedGeneration: 1
    occurrences: 750
    reason: NewBehavior
    run:
      configMap: canary-6d6e38a3fb
      digests:
        spans: 734f9ccdbacb3ae8
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:53:21.560448Z"
      finished: 1
      id: be5ec0941b800aef2a42a589844860fb54ea624d497b0546aff8e060fc3cfa7a
      inputs: 11d39ccda6
      job: canary-6d6e38a3fb-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
        spans-today:
          digest: 364bf85a8a78e259
          run: 1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:20.933313Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:20.933313Z"
    sequences: 5
    traces: 200
    verdict: Fail
- apiVersion: tracegate.dev/v1alpha1
  kind: ConfidenceCheck
  metadata:
    creationTimestamp: "2027-01-02T16:53:20Z"
    generation: 1
    name: enough
    namespace: test-xdg6d
    resourceVersion: "279"
    uid: ab01f651-a628-41e9-b128-fc72cfd1ba58
  spec:
    k: 2
    maxNovelty: 0.05
    maxShift: 2
    maxSlowdown: 1.5
    minConfidence: 0.95
    minCoverage: 0.95
    minTraces: 10
    onDeadline: Hold
    rule: Novelty
    traceLogRef:
      name: spans
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:20Z"
      message: After 200 traces the chance that the next shows something new is at
        most 2.23%, and 5% is allowed.
      observedGeneration: 1
      reason: EnoughTraces
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:53:20Z"
      message: After 200 traces the chance that the next shows something new is at
        most 2.23%, and 5% is allowed.
      observedGeneration: 1
      reason: EnoughTraces
      status: "True"
      type: Passed
    confidence: 1
    enoughAfter:
      kConfidence: 10
      novelty: 88
      searched: 200
    message: After 200 traces the chance that the next shows something new is at most
      2.23%, and 5% is allowed.
    novelty:
      estimate: 0
      traces: 0
      upperBound: 0.022277
    observedGeneration: 1
    occurrences: 800
    reason: EnoughTraces
    run:
      configMap: enough-4e71aeb3a4
      digests:
        spans: 734f9ccdbacb3ae8
      finishTime: "2027-01-02T16:53:20.755023Z"
      finished: 1
      id: 796752ee2f0ea2604137492611a40b131309025a2cb47e05ba1ffdf77edb232f
      inputs: a231d5ba14
      job: enough-4e71aeb3a4-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:20.234278Z"
      settings: 6c17894212
      startTime: "2027-01-02T16:53:20.234278Z"
    sequences: 4
    traces: 200
    tracesNeeded: 0
    verdict: Pass
- apiVersion: tracegate.dev/v1alpha1
  kind: InvariantSet
  metadata:
    annotations:
      tracegate.dev/mined: d826e3eef39115be.
    creationTimestamp: "2027-01-02T16:53:21Z"
    generation: 1
    name: jobs
    namespace: test-xdg6d
    resourceVersion: "306"
    uid: d89a37e0-6ef3-4d73-b1a5-53b25fa9b4bc
  spec:
    algorithm: Auto
    attributes:
    - name: queue
    - bounds:
      - 10
      - 100
      name: tasks
    label:
      correct:
      - FINISHED
      field: status
    monitor:
      consecutive: 1
      interval: 10m
      tolerance: 0.01
      traceLogRef:
        name: jobs-today
    traceLogRef:
      name: jobs
    update: Frozen
  status:
    abstraction:
      attributes:
      - gain: 0.0095
        name: queue
        values: 2
      - bounds:
        - 10
        - 100
        gain: 0.1207
        name: tasks
        sensitivity: 0
        shares:
        - 0.6557
        - 0.3279
        - 0.0164
        values: 3
    algorithm: KMedoids
    attributes:
    - queue
    - tasks
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:22Z"
      message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are
        30 of 335 (8.96%), against none in the mined log; look into the examples in
        status, or list the class in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:53:22Z"
      message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are
        30 of 335 (8.96%), against none in the mined log; look into the examples in
        status, or list the class in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "False"
      type: Passed
    invariantCount: 3
    invariants:
    - coverage: 0.6557
      match:
        queue: web
        tasks: <=10
      selected: true
      support: 0.6557
    - coverage: 0.9836
      match:
        queue: etl
        tasks: (10,100]
      selected: true
      support: 0.3279
    - coverage: 1
      match:
        queue: web
        tasks: '>100'
      selected: false
      support: 0.0164
    message: Units of the class queue="gpu" status="FAILED" tasks="(10,100]" are 30
      of 335 (8.96%), against none in the mined log; look into the examples in status,
      or list the class in accepted if it is normal.
    metrics:
      coverage: 0.9836
      f1: 1
      precision: 1
      recall: 1
      specificity: 1
    monitor:
      failedLooks: 1
      minedViolationShare: 0.0164
      newClassCount: 1
      newClasses:
      - anomalous: 30
        units: 30
        values:
          queue: gpu
          status: FAILED
          tasks: (10,100]
      newDataTime: "2027-01-02T16:53:22Z"
      units: 335
    novelty:
      estimate: 0
      units: 0
      upperBound: 0.0147
    observedGeneration: 1
    parameters:
      clusters: 4
    patterns: 3
    reason: NewViolationClass
    revision:
      minedTime: "2027-01-02T16:53:22Z"
      number: 1
    run:
      configMap: jobs-dcd02d3f45
      digests:
        jobs: 6bb4b08786118b17
        jobs-today: a8dc29d00a48778a
      finishTime: "2027-01-02T16:53:22.406599Z"
      finished: 1
      id: 34905fc9a3c61c4bd1bfb806aaff9e3c2d3d563f1c8d8dc5d98aaef2dd8b21c2
      inputs: 9a8865b4c4
      job: jobs-dcd02d3f45-1
      logs:
        jobs:
          digest: 6bb4b08786118b17
          run: 1
        jobs-today:
          digest: a8dc29d00a48778a
          run: 1
      mined: d826e3eef39115be.
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:21.753255Z"
      setConfigMap: jobs-set-00e83f520d
      settings: 6c17894212
      startTime: "2027-01-02T16:53:21.753255Z"
    selectedCount: 2
    selection: Knee
    units: 305
    validation:
      coverage: 0.8955
      f1: 1
      precision: 1
      recall: 1
      specificity: 1
      units: 335
    verdict: Fail
    violations:
      classCount: 2
      classes:
      - anomalous: 30
        units: 30
        values:
          queue: gpu
          tasks: (10,100]
      - anomalous: 5
        units: 5
        values:
          queue: web
          tasks: '>100'
      share: 0.1045
      units: 35
- apiVersion: tracegate.dev/v1alpha1
  kind: InvariantSet
  metadata:
    annotations:
      tracegate.dev/mined: 2aaf5a261906232d.
    creationTimestamp: "2027-01-02T16:53:22Z"
    generation: 1
    name: spans
    namespace: test-xdg6d
    resourceVersion: "319"
    uid: 3c2c2d67-e88a-46e0-9ceb-9b9e2afedd00
  spec:
    algorithm: Auto
    monitor:
      consecutive: 1
      interval: 10m
      tolerance: 0.01
      traceLogRef:
        name: spans-today
    traceLogRef:
      name: spans
    update: Frozen
  status:
    algorithm: Auto
    chance:
      estimate: 0.005
      upperBound: 0.0336
    conditions:
    - lastTransitionTime: "2027-01-02T16:53:23Z"
      message: Traces that break the rule ["reserve" is always followed by "charge"]
        and 2 more are 50 of 200 (25%), against none in the mined log; look into the
        examples in status, or list what they break in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T16:53:23Z"
      message: Traces that break the rule ["reserve" is always followed by "charge"]
        and 2 more are 50 of 200 (25%), against none in the mined log; look into the
        examples in status, or list what they break in accepted if it is normal.
      observedGeneration: 1
      reason: NewViolationClass
      status: "False"
      type: Passed
    invariantCount: 8
    message: Traces that break the rule ["reserve" is always followed by "charge"]
      and 2 more are 50 of 200 (25%), against none in the mined log; look into the
      examples in status, or list what they break in accepted if it is normal.
    metrics:
      coverage: 1
    monitor:
      failedLooks: 1
      minedViolationShare: 0
      newClassCount: 1
      newClasses:
      - broken:
        - '"reserve" is always followed by "charge"'
        - '"ship" is always preceded by "charge"'
        - count("charge") = 1
        brokenCount: 3
        examples:
        - t0
        - t4
        - t8
        units: 50
      newDataTime: "2027-01-02T16:53:23Z"
      units: 200
    observedGeneration: 1
    reason: NewViolationClass
    revision:
      minedTime: "2027-01-02T16:53:23Z"
      number: 1
    rules:
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: no new event occurs
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"charge" is always preceded by "reserve"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("ship") = 1
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"reserve" is always followed by "charge"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"charge" is always followed by "ship"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("reserve") = 1
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: '"ship" is always preceded by "charge"'
      support: 200
    - chance:
        estimate: 0.005
        upperBound: 0.0336
      rule: count("charge") = 1
      support: 200
    run:
      configMap: spans-d42f42d5eb
      digests:
        spans: 734f9ccdbacb3ae8
        spans-today: 364bf85a8a78e259
      finishTime: "2027-01-02T16:53:23.274079Z"
      finished: 1
      id: cfbacb04e71da288e28abf52df42d20ff340b5522877a2254d76e951547a3832
      inputs: e16fae48bd
      job: spans-d42f42d5eb-1
      logs:
        spans:
          digest: 734f9ccdbacb3ae8
          run: 1
        spans-today:
          digest: 364bf85a8a78e259
          run: 1
      mined: 2aaf5a261906232d.
      number: 1
      phase: Succeeded
      resultTime: "2027-01-02T16:53:22.732500Z"
      setConfigMap: spans-set-0a5be1f570
      settings: 6c17894212
      startTime: "2027-01-02T16:53:22.732500Z"
    selectedCount: 8
    units: 200
    verdict: Fail
    violations:
      classCount: 1
      classes:
      - broken:
        - '"reserve" is always followed by "charge"'
        - '"ship" is always preceded by "charge"'
        - count("charge") = 1
        brokenCount: 3
        examples:
        - t0
        - t4
        - t8
        units: 50
      share: 0.25
      units: 50
kind: List
