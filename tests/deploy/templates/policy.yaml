Transform: ListExtensions
Parameters:
  Access: {Type: String}
Conditions:
  CanWrite: !Equals [!Ref Access, write]
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: objects
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Resource: "*"
                Action:
                  - s3:GetObject
                  - !If [CanWrite, ["s3:PutObject", "s3:DeleteObject"], ["s3:GetObjectTagging"]]
                  - s3:ListBucket
